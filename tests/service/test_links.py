import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

import pytest

from glassnet.lab.links import Opening, read_link, write_link
from glassnet.messages import Problem
from glassnet.training.settings import Model, Training
from tests.support import finish, finished, started


def link_of(text):
    return "v1." + urlsafe_b64encode(zlib.compress(text)).decode()


def test_a_link_spells_out_its_defaults():
    link = write_link(Opening(experiment=started("circles").experiment))
    spelled = json.loads(zlib.decompress(urlsafe_b64decode(link[3:] + "==")))["experiment"]
    assert (set(spelled["model"]), set(spelled["training"])) == (
        set(Model.model_fields),
        set(Training.model_fields),
    )
    assert (spelled["data"]["noise"], spelled["training"]["batch_size"]) == (0.05, 10)


def test_a_link_replays_its_edits():
    edits = [
        {"kind": "add_point", "x": [1, 1], "y": 0},
        {"kind": "settings", "epoch": 2, "training": {"l2": 1}},
    ]
    run = finished("circles", edits=edits, epochs=5)
    assert finish(read_link(write_link(Opening(experiment=run.experiment))).experiment).metrics == run.metrics


@pytest.mark.parametrize(
    ("link", "words"),
    [
        (link_of(b"{}")[:-6], "damaged"),
        ("v1.한글", "damaged"),
        ("v2.abc", "version"),
        (link_of(b" " * 10**8), "too large"),
        (link_of(b'{"epoch": -1}'), "epoch"),
    ],
    ids=range(5),
)
def test_a_bad_link_says_why(link, words):
    with pytest.raises(Problem, match=words):
        read_link(link)
