"""The object obj_door."""

from gmlike import Instance


class ObjDoor(Instance, name="obj_door"):
    pass
