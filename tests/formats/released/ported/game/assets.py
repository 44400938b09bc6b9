"""The game's assets, and stand-ins for its objects."""

import pathlib

import gmlike.runtime

game = gmlike.runtime.GameAssets(pathlib.Path(__file__).parents[1])

ObjWall = game.object("obj_wall")

rm_second = game.asset("rm_second")
