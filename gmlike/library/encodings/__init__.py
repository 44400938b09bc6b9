"""JSON, base64 and hashes."""
