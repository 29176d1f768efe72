"""`shunshou neural`: install or remove the neural reranker."""

from __future__ import annotations

from pathlib import Path

import click

from ...lm.neural import installation
from ..settings import read_settings, update_settings
from .common import engine_flags, only_flags, safe


@click.group("neural")
def command() -> None:
    """Install or remove the neural reranker, which makes fewer errors."""


@command.command()
@click.argument("folder", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path))
@engine_flags
def install(folder: Path | None) -> None:
    """Prepare the reranker and turn it on.

    It fetches google-bert/bert-base-chinese from Hugging Face, unless FOLDER holds that model's config.json,
    vocab.txt and model.safetensors.
    """
    settings_path = only_flags("settings").get("settings")
    read_settings(settings_path)  # a fault in the file should show before the download
    installation.install(folder, lambda step: click.echo(f"{step}…", err=True))
    update_settings({"neural": True}, settings_path)
    print(f"The neural reranker is installed in {safe(str(installation.installed_folder()))} and turned on.")


@command.command()
@engine_flags
def remove() -> None:
    """Turn the reranker off and delete its files."""
    settings_path = only_flags("settings").get("settings")
    if read_settings(settings_path).get("neural"):
        update_settings({"neural": False}, settings_path)
    print("The neural reranker is removed." if installation.remove() else "The neural reranker was not installed.")
