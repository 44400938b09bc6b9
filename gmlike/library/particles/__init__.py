"""The `part_*`, `particle_*` and `effect_*` functions.

Their parameters are annotated `Value` and converted by hand. A trace records a call after its arguments are converted,
and stored traces hold these calls' arguments as the game gave them.
"""
