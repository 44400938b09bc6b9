"""The object obj_wall."""

from gmlike import Instance


class ObjWall(Instance, name="obj_wall"):
    pass
