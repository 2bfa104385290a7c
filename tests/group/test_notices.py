"""What a phone's screens are told when its records change."""

from scorekeeper.services.commands import SaveRound
from tests.support.table import R


def _heard_by(phone):
    heard = []
    phone.services.live.listeners.add(heard.append)
    return heard


def test_recording_what_was_done_here_is_no_news_here(town):
    ann, _ = town.group(2)
    heard = _heard_by(ann)
    ann.start(target=30)
    town.wait()
    assert ann.member.record_store.scorer_of(ann.match_id) == ann.member.record_store.phone
    assert len(heard) == 1
    ann.play(R).enter(R)
    town.wait()
    heard.clear()
    ann.send(SaveRound(ann.entered))
    town.wait()
    assert ann.member.record_store.scorer_of(ann.match_id) == ""
    assert len(heard) == 1


def test_the_scorer_hears_when_another_phone_takes_over(town):
    ann, ben = town.group(2)
    ann.start().play(R)
    town.wait()
    heard = _heard_by(ann)
    ben.take_over(ann.match_id)
    town.wait()
    assert ann.match_id in [notice.match_id for notice in heard]
