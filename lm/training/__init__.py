"""Trains a model with numpy. `trainer` calls the other modules in turn; nothing here is imported to type."""

from .recipe import Recipe, Text, WordList, read_recipe
from .trainer import STEPS, train

__all__ = ["STEPS", "Recipe", "Text", "WordList", "read_recipe", "train"]
