"""The `MatchClient` of a group's device. A match that another phone scores can only be watched, or sent a pile."""

from dataclasses import dataclass, replace

from scorekeeper.match.draft import read_draft
from scorekeeper.refusal import Illegal, Stale
from scorekeeper.services.commands import Pile, Rematch, Resume, SaveRound, ShowOdds, TakeOver, UndoChange
from scorekeeper.services.local_client import LocalClient
from scorekeeper.services.protocol import RemoteScorer, Request, Role, View
from scorekeeper.sync.group.member import Member
from scorekeeper.sync.group.piles import round_name


@dataclass
class GroupClient(LocalClient):
    member: Member

    def view(self, which: int | str) -> View:
        view = super().view(which)
        record_store = self.member.record_store
        view = replace(view, has_conflicts=record_store.has_conflicts(view.match.id))
        scorer = record_store.scorer_of(view.match.id)
        if scorer in ("", record_store.phone) or not view.entering:
            return view
        remote_scorer = self._remote_scorer(view, scorer)
        return replace(view, role=Role.WATCHER, can_undo=False, can_redo=False, offers=(), remote_scorer=remote_scorer)

    def _remote_scorer(self, view: View, phone: str) -> RemoteScorer:
        member = self.member
        peer = member.peers.others.get(phone)
        scorer = self.services.people.find(self.key, peer.player) if peer and peer.player else None
        me = member.record_store.who(member.peers.player) if member.peers.player else None
        return RemoteScorer(
            scorer=scorer.name if scorer else "",
            seat=next((seat for seat, player in enumerate(view.match.players) if player.id == me), None),
            has_said=member.peers.has_said,
            piles=member.relay.piles if member.relay else "ended",
            pile=member.piles.state(view.match.id),
        )

    async def send(self, request: Request) -> View:
        view = self.view(request.match_id)
        match request.command:
            case TakeOver():
                await self.member.piles.update(request.match_id)
                await self.member.record_store.take_over(request.match_id)
                await self.member.piles.update(request.match_id)
            case Pile(entered, seat):
                await self._give_pile(view, request, entered, seat)
            case Resume() | ShowOdds() | Rematch() | UndoChange():
                return await super().send(request)
            case _ if view.remote_scorer:
                raise Illegal("scored-elsewhere")
            case SaveRound() if await self._has_doubt(request.match_id):  # The question came just before the tap.
                raise Stale("stale")
            case _:
                return await super().send(request)
        self.member.send_soon(has_saved=True)
        return self.view(request.match_id)

    async def _give_pile(self, view: View, request: Request, entered: object, seat: int) -> None:
        """The pile is the round as this phone shows it, with the player's changes."""
        if view.remote_scorer is None or request.round_id != view.round_id:
            raise Stale("pile-too-late")
        if view.remote_scorer.piles == "ended":
            raise Illegal("piles-ended")
        after = read_draft(view.match, entered).entered
        await self.member.piles.give(view.match.id, round_name(view.match), seat, view.draft.entered, after)

    async def _has_doubt(self, match_id: str) -> bool:
        await self.member.piles.update_if_claimed(match_id)
        return self.member.piles.doubt(match_id) is not None
