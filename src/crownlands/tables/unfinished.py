"""TEMP."""

from crownlands.storage.unfinished import load as load
from crownlands.storage.unfinished import save as save
