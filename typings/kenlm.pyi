class State: ...

class ARPALoadComplain:
    NONE: int

class Config:
    show_progress: bool
    arpa_complain: int

class Model:
    def __init__(self, path: str, config: Config = ...) -> None: ...
    def BaseScore(self, in_state: State, word: str, out_state: State) -> float: ...  # noqa: N802
    def BeginSentenceWrite(self, state: State) -> None: ...  # noqa: N802
    def NullContextWrite(self, state: State) -> None: ...  # noqa: N802
