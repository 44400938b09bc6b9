"""The object obj_coin."""

from gmlike import Instance


class ObjCoin(Instance, name="obj_coin"):
    def on_create(self) -> None:
        self.worth = 1
