"""The game's assets, and stand-ins for its objects."""

import pathlib

import gmlike.runtime

game = gmlike.runtime.GameAssets(pathlib.Path(__file__).parents[1])

ObjCoin = game.object("obj_coin")
