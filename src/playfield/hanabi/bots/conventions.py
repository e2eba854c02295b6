"""Plays as people do: hints to play and to save, and the oldest untouched card is discarded.

It also watches for partners who don't. One whose hint proved false is taken literally from then
on, and one who ignores a hint to play is given proof. It never risks the last life.
"""

from playfield.hanabi.bots.board import FIVES, Mind, following, is_one, rank_of, touched_slots
from playfield.hanabi.bots.reading import Notes, after_hint, identified, playable_soon
from playfield.hanabi.cards import ANY_CARD, BIT, CardSet
from playfield.hanabi.moves import DISCARDS, PLAYS, Move
from playfield.hanabi.rules import MAX_HINT_TOKENS
from playfield.hanabi.view import Event, View

# What the state of a partner's hand is worth, in plays.
KEPT_CARD = 0.3
CLOGGED_SLOT = 0.8
FALSE_BELIEF = 2.0
MISPLAY = 3.0
CLARITY = 0.05
MAYBE_OUR_OWN = 1.0
# What the discard of a needed card costs.
LAST_COPY = 3.0
PLAYABLE_COPY = 0.7
EARLY_COPY = 0.6
LATER_SEAT = 0.5
# What a hint must gain: to come before a play, and before a discard with one token or all.
URGENT = 1.5
SCARCE_TOKEN = 0.8
AMPLE_TOKEN = 0.2
FEW_DISCARDS = 3


class Conventions(Mind):
    def __init__(self, view: View) -> None:
        super().__init__(view)
        seats, size = range(self.board.num_players), self.board.hand_size
        self._meant = [[ANY_CARD] * size for _ in seats]
        self._touched = [[False] * size for _ in seats]
        # By seat and slot, whose hint gave the card its meaning.
        self._sources: list[list[int | None]] = [[None] * size for _ in seats]
        self._misleading: set[int] = set()
        self._needs_proof: set[int] = set()

    def _notes(self, seat: int) -> Notes:
        return Notes(self.board.hinted[seat], self._meant[seat], self._touched[seat])

    def _queued(self) -> CardSet:
        board, queued = self.board, 0
        for seat in range(board.num_players):
            queued |= identified(self._notes(seat).beliefs(board.left[0], board.needed))
        return queued & board.needed

    def observe(self, event: Event) -> None:
        board, seat = self.board, event.seat
        if event.kind == "hint":
            target = int(event.move[0])
            before = self._notes(target)
            after = after_hint(before, event.move[2], event.touched, board, self._queued())
            self._touched[target] = after.touched
            if seat not in self._misleading:
                for slot in event.touched:
                    if after.meant[slot] != before.meant[slot]:
                        self._sources[target][slot] = seat
                self._meant[target] = after.meant
        elif event.card:
            slot = int(event.move[1])
            source = self._sources[seat][slot]
            if event.kind == "misplay" and not BIT[event.card] & self._meant[seat][slot]:
                self._distrust(source)
            if event.kind == "discard" and board.lives > 1:
                beliefs = self._notes(seat).beliefs(board.left[0], board.needed)
                # Only a card that is seen to be playable shows that a hint was ignored.
                hand = zip(beliefs, self.hands[seat], strict=False)
                if any(card & cards and not cards & ~board.playable for cards, card in hand):
                    self._needs_proof.add(seat)
            board.shift(self._meant[seat], event, ANY_CARD)
            board.shift(self._touched[seat], event, False)
            board.shift(self._sources[seat], event, None)

    def _distrust(self, seat: int | None) -> None:
        if seat is None or seat == self.seat:
            return
        self._misleading.add(seat)
        for meant, sources in zip(self._meant, self._sources, strict=True):
            for slot, source in enumerate(sources):
                if source == seat:
                    meant[slot] = ANY_CARD

    def choose(self, view: View) -> Move:
        board, unseen = self.board, self.unseen()
        notes = self._notes(self.seat)
        facts = [cards & unseen[0] for cards in notes.facts]
        own = notes.beliefs(unseen[0], board.needed)
        # Nobody touches a second copy of a touched card on purpose either.
        elsewhere = self._touched_cards(None) | identified(own)
        own = [
            cards & ~elsewhere or cards if touched and not is_one(cards) else cards
            for cards, touched in zip(own, notes.touched, strict=True)
        ]
        sure = facts if board.lives == 1 or len(self._misleading) == board.num_players - 1 else own
        plays = [slot for slot, cards in enumerate(sure) if not cards & ~board.playable]

        gain, relief, hint = self._best_hint(view, own)
        if hint and relief > URGENT and view.final_turns is None:
            return hint
        if plays:
            return PLAYS[max(plays, key=lambda slot: self._priority(own[slot]))]
        if view.final_turns is not None and board.lives > 1 and (gain < 1 or view.final_turns == 1):
            odds, slot = max((unseen.share(board.playable, c), i) for i, c in enumerate(own))
            if odds:
                return PLAYS[slot]

        useless = [slot for slot, cards in enumerate(own) if not cards & board.needed]
        useless += [i for i, cards in enumerate(own) if is_one(cards) and own.count(cards) > 1]
        chop = useless[0] if useless else notes.chop()
        if hint:
            price = SCARCE_TOKEN + (AMPLE_TOKEN - SCARCE_TOKEN) * (board.hint_tokens - 1) / 6
            plays_are_waiting = self._touched_cards(None) & board.playable
            if chop is None or (plays_are_waiting and board.spare_discards <= FEW_DISCARDS):
                price = -0.1
            if gain > price or board.hint_tokens == MAX_HINT_TOKENS:
                return hint
        if chop is None:
            chop = min(range(len(own)), key=lambda i: self._expected_loss(own[i]))
        return DISCARDS[chop]

    def _touched_cards(self, except_seat: int | None) -> CardSet:
        cards = 0
        for seat, hand in enumerate(self.hands):
            if seat != except_seat:
                for card, touched in zip(hand, self._touched[seat], strict=False):
                    if touched:
                        cards |= card
        return cards

    def _priority(self, cards: CardSet) -> float:
        leads_on = any(following(cards) & card for hand in self.hands for card in hand)
        return 2 * leads_on + (not cards & ~FIVES) * 3 - rank_of(cards) / 2

    def _expected_loss(self, cards: CardSet) -> float:
        unseen = self.unseen()
        return unseen.share(self.board.critical, cards) * (7 - rank_of(cards)) - rank_of(cards) / 9

    def _best_hint(self, view: View, own: list[CardSet]) -> tuple[float, float, Move | None]:
        """The hint's gain, the part of it that spares the next seat a blunder, and the hint."""
        best: tuple[float, float, Move | None] = (-1e9, 0.0, None)
        if not view.hint_tokens:
            return best
        queued = self._queued()
        for distance, seat in enumerate(self.others(self.seat)):
            if view.final_turns is not None and 0 < view.final_turns - 1 <= distance:
                break
            judge = _Judge(self, seat, own)
            notes = self._notes(seat)
            worth, danger = judge.assess(notes)
            for move in view.legal_moves:
                if move[0] == str(seat):
                    slots = touched_slots(self.hands[seat], move[2])
                    after = after_hint(notes, move[2], slots, self.board, queued)
                    new_worth, new_danger = judge.assess(after)
                    relief = danger - new_danger
                    gain = new_worth - worth + relief * (LATER_SEAT if distance else 1)
                    if gain > best[0]:
                        best = gain, 0.0 if distance else min(relief, gain), move
        return best


class _Judge:
    """Weighs what a partner would believe about its hand against the cards that it holds."""

    def __init__(self, mind: Conventions, seat: int, own: list[CardSet]) -> None:
        self._board = board = mind.board
        self._hand = mind.hands[seat]
        third_hands = [c for other, hand in enumerate(mind.hands) if other != seat for c in hand]
        self._possible = board.left.without(third_hands)[0]
        self._seen_elsewhere = sum(set(third_hands))
        self._touched_in_sight = mind._touched_cards(seat)
        self._taken = self._touched_in_sight | identified(own)
        self._soon = playable_soon(board.playable, self._taken)
        self._own_touched = [c for c, t in zip(own, mind._touched[mind.seat], strict=True) if t]
        self._needs_proof = seat in mind._needs_proof or board.lives == 1

    def assess(self, notes: Notes) -> tuple[float, float]:
        """What the hand is worth, and what its holder's next move would cost."""
        board = self._board
        beliefs = notes.beliefs(self._possible, board.needed)
        worth = misplay = 0.0
        is_busy = False
        taken = self._taken
        soon = playable_soon(self._soon, taken | identified(beliefs))
        for card, cards, facts, touched in zip(
            self._hand, beliefs, notes.facts, notes.touched, strict=True
        ):
            if touched and not is_one(cards):
                cards = cards & ~self._touched_in_sight or cards
            is_wanted = card & board.needed & ~taken
            if not cards & board.needed and not card & board.needed:
                is_busy = True
                continue
            if self._needs_proof:
                if is_wanted & board.playable:
                    worth += 0.9 * board.left.share(board.playable, facts) * touched
                cards = facts & self._possible
            if not cards & ~board.playable:
                if card & board.playable:
                    is_busy = True
                else:
                    misplay = MISPLAY
            if not touched and cards & ~soon:
                continue
            if not is_wanted:
                worth -= CLOGGED_SLOT
                continue
            taken |= card
            if not card & cards:
                worth -= FALSE_BELIEF
                continue
            sharing = [each for each in self._own_touched if each & card]
            fresh = 1 - MAYBE_OUR_OWN * min(1, sum(1 / each.bit_count() for each in sharing))
            worth += fresh * (KEPT_CARD + (not cards & ~soon)) + CLARITY / cards.bit_count()
        chop = notes.chop()
        if misplay or is_busy:
            return worth - misplay, misplay
        return worth, PLAYABLE_COPY if chop is None else self._loss(self._hand[chop])

    def _loss(self, card: CardSet) -> float:
        board = self._board
        if card & board.critical:
            return LAST_COPY
        if not card & board.needed & ~self._taken or self._hand.count(card) > 1:
            return 0.0
        if card & board.playable:
            return PLAYABLE_COPY
        return EARLY_COPY if rank_of(card) == 2 and not card & self._seen_elsewhere else 0.0
