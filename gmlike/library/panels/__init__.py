"""Flex panels."""
