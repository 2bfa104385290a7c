"""The end of the protocol on a member's phone, which only follows a match that another phone scores."""

from dataclasses import dataclass, replace

from scorekeeper.refusal import Illegal
from scorekeeper.services.commands import Pile, Rematch, Resume, ShowOdds, TakeOver
from scorekeeper.services.local_client import LocalClient
from scorekeeper.services.protocol import RemoteScorer, Request, Role, View
from scorekeeper.sync.group.member import Member


@dataclass
class GroupClient(LocalClient):
    member: Member

    def view(self, which: int | str) -> View:
        view, member = super().view(which), self.member
        match, record_store = view.match, member.record_store
        view = replace(view, has_rivals=record_store.has_rivals(match.id))
        scorer = record_store.scorer_of(match.id)
        if scorer in ("", record_store.phone) or not view.entering:
            return view
        peer, own = member.peers.others.get(scorer), member.piles.own.get(match.id)
        theirs = self.services.people.find(self.key, peer.player) if peer and peer.player else None
        me = member.peers.player and record_store.who(member.peers.player)
        elsewhere = RemoteScorer(
            scorer=theirs.name if theirs else "",
            seat=next((seat for seat, player in enumerate(match.players) if player.id == me), None),
            has_said=member.peers.has_said,
            piles=member.relay.piles if member.relay and member.secret else "ended",
            pile="none" if own is None else "sent" if own.is_sent else "waiting",
        )
        return replace(view, role=Role.WATCHER, can_undo=False, can_redo=False, offers=(), elsewhere=elsewhere)

    async def send(self, request: Request) -> View:
        elsewhere = self.view(request.match_id).elsewhere
        match request.command:
            case TakeOver():
                await self.member.record_store.take_over(request.match_id)
                self.member.piles.own.pop(request.match_id, None)  # It is now the scorer's to change.
            case Pile(draft, seat) if seat is not None:
                if elsewhere and elsewhere.piles == "ended":
                    raise Illegal("piles-ended")
                await self.member.give_pile(request, seat, draft)
            case Resume() | ShowOdds() | Rematch():
                return await super().send(request)
            case _ if elsewhere:
                raise Illegal("scored-elsewhere")
            case _:
                return await super().send(request)
        return self.view(request.match_id)
