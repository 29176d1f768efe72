"""An n-gram model in KenLM's form."""

from __future__ import annotations

import sys

import kenlm

State = kenlm.State  # what a model remembers of the tokens so far


class Ngrams:
    def __init__(self, path: str) -> None:
        model = _load(path)
        self.score = model.BaseScore  # (state, token, state to fill) -> log10 probability
        self.new_state = State
        self.start, self.no_context = State(), State()
        model.BeginSentenceWrite(self.start)
        model.NullContextWrite(self.no_context)


def _load(path: str) -> kenlm.Model:
    config = kenlm.Config()
    config.show_progress = False
    config.arpa_complain = kenlm.ARPALoadComplain.NONE
    if sys.platform == "win32":
        import locale

        # KenLM hands the path to the C runtime as UTF-8, which Windows reads as such only in a UTF-8 locale.
        usual = locale.setlocale(locale.LC_CTYPE)
        locale.setlocale(locale.LC_CTYPE, ".UTF-8")
        try:
            return kenlm.Model(path, config)
        finally:
            locale.setlocale(locale.LC_CTYPE, usual)
    return kenlm.Model(path, config)
