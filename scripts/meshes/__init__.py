"""The generator behind scripts/make_meshes.py."""
