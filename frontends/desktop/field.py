"""The text field that has the focus, and its session."""

from __future__ import annotations

from enum import Enum, auto
from typing import Any, NamedTuple

from ...engine import Options, Session, View
from ..live import LiveSettings
from . import menu
from .display import Display, display_of, unsent_display
from .keys import MODIFIER, RECONVERT, SHIFT, KeyEvent, ShiftTap
from .resources import open_setup
from .surroundings import Surroundings
from .unsent import Unsent

PAUSE = 0.15  # seconds without a key before the reranker runs. Keys within a word come faster than this.
_PRIVATE = {"learn": False, "complete": False}


class FieldKind(NamedTuple):
    """What the application says of its field."""

    secret: bool = False  # a password or a PIN: every key goes straight to it
    private: bool = False  # nothing is learned or completed
    latin: bool = False  # a number or an e-mail address: it starts in English


class Delivery(Enum):
    """Who puts the preedit into the field when typing there ends."""

    HOST = auto()  # the host or the application keeps what it was showing
    OURS = auto()  # we commit it
    NOBODY = auto()  # the field is out of reach already, as with Wayland's input-method v2


class Field:
    def __init__(self, settings: LiveSettings) -> None:
        self._settings, self._engine = settings, settings.engine
        self._kind = FieldKind()
        self._session = self._new_session()
        self._view = self._session.view
        self._commit, self._erase = "", 0
        self._surroundings, self._tap = Surroundings(), ShiftTap()
        self._caps_lock = False
        self._usual_modes: dict[str, bool] = {}  # to go back to after a Latin field
        self._unsent = Unsent()
        self._offering = False  # unsent text is on offer from a change of focus until the first key
        self._refined = True
        settings.followers.append(self._follow_settings)

    def close(self) -> None:
        self._settings.followers.remove(self._follow_settings)

    # What to send to the host

    def take_erase(self) -> int:
        """How many characters before the cursor to delete, for a reconversion. It goes before the commit."""
        count, self._erase = self._erase, 0
        return count

    def take_commit(self) -> str:
        """The text for the application since the last call. It goes before the display."""
        text, self._commit = self._commit, ""
        return text

    @property
    def display(self) -> Display:
        if offer := self._offer():
            return unsent_display(offer)
        options = self._session.options
        return display_of(self._view, self._settings.warning, options.fuzzy or options.toneless)

    @property
    def menu(self) -> tuple[menu.Item, ...]:
        return menu.menu_of(self._settings.options, self._view.english, self._view.full_width)

    @property
    def can_refine(self) -> bool:
        """Whether `refine` should be called after a `PAUSE`."""
        return self._engine.neural and not self._refined and bool(self._view.preedit)

    # What the user does

    def press(self, event: KeyEvent) -> bool:
        """Answer a key or its release, and return whether the application must not get it."""
        if self._kind.secret:
            return False
        if self._tap.ends_with(event):
            self._press("Shift")
        self._tap.follow(event)
        if event.released:
            return False
        self._prepare_for(event)
        if event.symbol in (SHIFT, MODIFIER):
            return False
        name = self._name_of(event)
        if self._answer_offer(name) or (name and self._press(name)):
            return True
        if not name or self._view.preedit:  # the application acts on this key, so the text must get there first
            self.end(Delivery.OURS)
        elif name == "Backspace":
            self._surroundings.erased(1)
        elif len(name) == 1:
            self._surroundings.typed(event.symbol)
        else:  # the session has dropped its context, but if End moves nothing, no new report will come
            self._surroundings.before = None
            self._follow_surroundings()
        return False

    def wants(self, event: KeyEvent) -> bool:
        """Whether `press` would take the key or change what is shown. Asking twice is the same as asking once."""
        if event.released:
            return self._tap.ends_with(event)
        self._prepare_for(event)
        if event.symbol in (SHIFT, MODIFIER):
            return False
        if self._commit or self._is_busy() or self._view.completion:
            return True
        trial = self._engine.session(**self._session.options._asdict() | _PRIVATE)
        trial.set_mode(caps_lock=self._caps_lock, **self._modes())
        name = self._name_of(event)
        return name is not None and trial.press(name).handled

    def pick(self, index: int) -> None:
        """A click on a candidate, by its place on the page."""
        if not self._answer_offer("Tab") and 0 <= index < len(self.display.candidates.texts):
            self._show(self._session.pick(index))

    def move_in_candidates(self, key: str) -> None:
        """The window's arrows and the mouse wheel, as Up, Down, PageUp or PageDown."""
        if self._view.page:
            self._press(key)

    def activate(self, item: str) -> None:
        """A click in the menu."""
        self._settings.refresh()
        name, _, value = item.partition("=")
        current = self._settings.options._asdict().get(name)
        if item == menu.LANGUAGE:
            self._show(self._session.set_mode(english=not self._view.english))
        elif item == menu.WIDTH:
            self._show(self._session.set_mode(full_width=not self._view.full_width))
        elif item == menu.SETUP:
            open_setup(self._settings.flags)
        elif isinstance(current, bool):
            self._settings.change(name, not current)
        elif current is not None and value in Options.table()[name].values:
            self._settings.change(name, value)

    def refine(self) -> None:
        self._show(self._session.refine())
        self._refined = True

    # What the application does

    def focus(self, name: str = "", on_loss: Delivery = Delivery.HOST) -> None:
        """`name` tells one field from another, if the host can. `on_loss` is what losing the focus will mean here."""
        self._settings.refresh()
        self._surroundings.focus(name)
        self._follow_surroundings()
        self._follow_kind()
        self._offering = on_loss is Delivery.NOBODY

    def end(self, delivery: Delivery) -> None:
        """Stop typing here, as when the focus goes. Only text that arrives is learned."""
        if delivery is Delivery.OURS:
            self._commit += self._session.commit()
        elif delivery is Delivery.HOST:
            self._session.commit()
            self._commit = ""
        elif text := self._view.preedit:
            self._unsent.keep(self._surroundings.context, text)
        self._session.reset()
        self._tap.cancel()
        self._offering, self._surroundings.before, self._view = False, None, self._session.view
        self._follow_surroundings()

    def reset(self, delivery: Delivery) -> None:
        """The cursor may have moved. If the application reports its text, that will tell."""
        if self._is_busy() or self._surroundings.before is None:
            self.end(delivery)

    def set_surroundings(self, before: str | None, selected: bool) -> None:
        """The application's text before the cursor or the selection. None if it does not say."""
        if not self._kind.secret and self._surroundings.report(before, selected):
            self._follow_surroundings()

    def set_kind(self, kind: FieldKind) -> None:
        if kind == self._kind:
            return
        if self._kind.secret or self._kind.private:
            self._surroundings.report(None)
        if self._is_busy():  # the text is kept, but not learned: it may be private already
            self._show(self._session.configure(**_PRIVATE))
            self.end(Delivery.OURS)
        self._kind = kind
        self._session.reset()
        self._surroundings.before = None
        self._follow_settings()
        self._follow_surroundings()
        self._follow_kind()

    def _press(self, key: str) -> bool:
        view = self._session.press(key)
        self._show(view)
        return view.handled

    def _show(self, view: View) -> None:
        self._view, self._refined = view, False
        self._commit += view.commit
        self._erase += view.erase
        self._surroundings.erased(view.erase)
        self._surroundings.typed(view.commit)

    def _is_busy(self) -> bool:
        return bool(self._view.preedit or self._view.page or self._view.associations)

    def _modes(self) -> dict[str, bool]:
        return {"english": self._view.english, "full_width": self._view.full_width}

    def _prepare_for(self, event: KeyEvent) -> None:
        """Going by the lock's state rather than its key keeps the mode in step with the lamp."""
        self._settings.refresh()
        if event.caps_lock != self._caps_lock:
            self._caps_lock = event.caps_lock
            self._show(self._session.set_mode(caps_lock=event.caps_lock))

    def _name_of(self, event: KeyEvent) -> str | None:
        name = event.name
        return None if name == RECONVERT and not self._surroundings.can_erase else name

    def _offer(self) -> str:
        return self._unsent.offer(self._surroundings.context) if self._offering and not self._kind.secret else ""

    def _answer_offer(self, key: str | None) -> bool:
        """Any other key only hides the offer, which returns with the next change of focus."""
        offer, self._offering = self._offer(), False
        if not offer or key not in ("Tab", "Escape"):
            return False
        self._unsent.drop(self._surroundings.context)
        if key == "Tab":
            self._commit += offer
        return True

    def _follow_surroundings(self) -> None:
        # The echo of our own typing is no news, and the session would forget what Backspace can un-learn.
        if not self._view.preedit and self._surroundings.catch_up():
            before = self._surroundings.before or ""
            self._session.set_context(before)
            self._view = self._session.view
            self._unsent.drop_arrived(before)

    def _follow_kind(self) -> None:
        if self._kind.latin:
            self._usual_modes = self._usual_modes or self._modes()
            self._show(self._session.set_mode(english=True, full_width=False))
        elif self._usual_modes:
            self._show(self._session.set_mode(**self._usual_modes))
            self._usual_modes = {}

    def _follow_settings(self) -> None:
        if self._engine is self._settings.engine:
            self._show(self._session.configure(**self._options()))
            return
        self._commit += self._session.commit()
        self._engine, self._surroundings.before = self._settings.engine, None
        self._session = self._new_session()
        self._show(self._session.set_mode(caps_lock=self._caps_lock, **self._modes()))
        self._follow_surroundings()

    def _new_session(self) -> Session:
        return self._engine.session(**self._options())

    def _options(self) -> dict[str, Any]:
        options = self._settings.options._asdict()
        return options | _PRIVATE if self._kind.private or self._kind.secret else options
