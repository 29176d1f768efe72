"""Whatever happens to a profile, in whatever order, it holds what a plain dict says that it should."""

import multiprocessing
import os
import random
import shutil
import time
from collections import Counter

import pytest
from shunshou.engine import Engine
from shunshou.profiles.entry import LEARNED
from stores import all_bytes, contents, exit_code, fork, kill_while_writing, start, status_of, stored
from typist import correct

NAMES = {"霖軒": "ㄌㄧㄣˊ ㄒㄩㄢ", "綠芽莊": "ㄌㄩˋ ㄧㄚˊ ㄓㄨㄤ", "鉍桉": "ㄅㄧˋ ㄢ", "柚見茶": "ㄧㄡˋ ㄐㄧㄢˋ ㄔㄚˊ"}


def commit_for_ever(inherited, path, done):
    engine = inherited or Engine(path)
    while True:
        correct(engine, "ㄋㄧˇ ㄏㄠˇ", "你好", complete=False)
        done.value += 2


class World:
    """A profile with two engines on it. The model counts each name, sentence, forgotten name and character."""

    def __init__(self, folder, seed):
        self.path, self.backup, self.list = folder / "data" / "me", folder / "backup", folder / "list.txt"
        self.chance, self.engines = random.Random(seed), [Engine(self.path), Engine(self.path)]
        self.model, self.backed_up = Counter(), None

    def step(self):
        name, engine = self.chance.choice(list(NAMES)), self.chance.choice(self.engines)
        changes = [self.commit, self.commit, self.save, self.write, self.take_list, self.forget]
        events = [self.kill, self.kill_mid_write, self.back_up, self.restore, self.restore, self.delete, self.restart]
        if self.chance.random() < 0.4:
            self.chance.choice(events)(engine)
        elif self.chance.random() < 0.7 or not hasattr(os, "fork"):
            self.chance.choice(changes)(engine, name)()
        else:  # in a child that inherits the engine
            assert status_of(fork(self.chance.choice(changes)(engine, name))) == 0

    # Each change updates the model, and returns what does the same to the profile.

    def commit(self, engine, _):
        self.model["characters"] += 2
        return lambda: correct(engine, "ㄋㄧˇ ㄏㄠˇ", "你好", complete=False)

    def save(self, engine, name):
        self.model["phrase", name], self.model["forgotten", name] = 1, 0
        return lambda: engine.add_phrase(name, NAMES[name])

    def write(self, engine, name):
        self.model["sentence", name] += not self.model["forgotten", name]
        return lambda: engine.learn_text(f"明天去找{name}。")

    def take_list(self, engine, name):
        self.list.write_text(f"{name} {NAMES[name].replace(' ', '-')}\n", "utf-8")
        self.model["phrase", name] = int(not self.model["forgotten", name])
        return lambda: engine.import_phrases(self.list)

    def forget(self, engine, name):
        self.model["phrase", name], self.model["sentence", name], self.model["forgotten", name] = 0, 0, 1
        return lambda: engine.forget(name)

    def kill(self, engine):
        """At any moment of a run of commits. The one that was under way may be kept or not."""
        done = multiprocessing.RawValue("i")
        child = start(commit_for_ever, engine if hasattr(os, "fork") else None, self.path, done)
        while not done.value and child.is_alive():
            time.sleep(0.001)
        time.sleep(self.chance.random() / 500)
        child.kill()
        assert exit_code(child) < 0
        self.model["characters"] += done.value
        if self.backed_up is not None and self.chance.random() < 0.5:
            self.restore(engine)
        elif engine.stats().characters == self.model["characters"] + 2:
            self.model["characters"] += 2

    def kill_mid_write(self, engine):
        self.commit(engine, "")()
        kill_while_writing(self.path)
        if self.chance.random() < 0.5:
            self.restore(engine)

    def back_up(self, engine):
        self.commit(engine, "")()
        self.chance.choice([lambda: shutil.copy(self.path, self.backup), lambda: engine.back_up(self.backup)])()
        self.backed_up = self.model.copy()

    def restore(self, engine):
        if self.backed_up is not None:
            self.chance.choice([lambda: shutil.copy(self.backup, self.path), lambda: engine.restore(self.backup)])()
            self.model = self.backed_up.copy()

    def delete(self, engine):
        self.chance.choice([lambda: self.path.unlink(missing_ok=True), engine.clear])()
        self.model = Counter()

    def restart(self, engine):
        engine.close()
        self.engines[self.engines.index(engine)] = Engine(self.path)

    def check(self):
        engine = self.chance.choice(self.engines)  # the other may sleep through many changes
        found = Counter({("phrase", phrase.text): 1 for phrase in engine.phrases() if phrase.state != LEARNED})
        found.update({("sentence", text[4:-1]): count for text, count in engine.sentences().items()})
        found["characters"] = engine.stats().characters
        forgotten = [name for name in NAMES if self.model["forgotten", name]]
        assert engine.stats().forgotten == len(forgotten)
        assert found + Counter({("forgotten", name): 1 for name in forgotten}) == self.model
        assert engine.warning is None
        assert contents(engine.profile) == stored(self.path)
        assert not [name for name in forgotten if name.encode() in all_bytes(self.path)]


@pytest.mark.parametrize("seed", range(3))
def test_the_profile_equals_its_model(tmp_path, seed):
    world = World(tmp_path, seed)
    for _ in range(50):
        world.step()
        world.check()
