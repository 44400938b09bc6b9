"""The object obj_actor."""

from gmlike import Instance


class ObjActor(Instance, name="obj_actor"):
    def on_create(self) -> None:
        self.hp = 10
