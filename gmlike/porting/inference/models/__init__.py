"""What particular built-ins do with the game's values, in one module for each family."""

from gmlike.porting.inference.models import functions, instances, reflection, serialising, structures, values

MODELS = (functions.model, instances.model, reflection.model, serialising.model, structures.model, values.model)
