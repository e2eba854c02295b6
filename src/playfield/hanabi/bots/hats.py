"""Hat guessing: one hint tells every other seat something about its own hand.

The idea is from Cox et al., "How to Make the Perfect Fireworks Display" (2015). Every seat is
asked a question about its hand. The hinter adds up the true answers, and picks the hint that stands
for the sum. Each seat subtracts the answers that it can see, and is left with its own.
"""

from math import prod

from playfield.hanabi.bots.board import Mind, is_one, narrowed, rank_of, touched_slots
from playfield.hanabi.bots.questions import Knowledge, answers
from playfield.hanabi.cards import ANY_CARD, COLOURS, RANKS, TOUCHED_BY, CardSet
from playfield.hanabi.moves import DISCARDS, PLAYS, Move
from playfield.hanabi.rules import MAX_HINT_TOKENS
from playfield.hanabi.view import Event, View

# With more spare discards than this, a useless card goes before a hint that nobody needs yet.
AMPLE_DISCARDS = 4
AMPLE_TOKENS = 4
GAMBLE_ODDS = 0.75


class Hats(Mind):
    def __init__(self, view: View) -> None:
        super().__init__(view)
        # What every seat knows that every seat knows, hidden meanings included.
        self._public = [hand.copy() for hand in self.board.hinted]

    def observe(self, event: Event) -> None:
        if event.kind == "hint":
            self._settle()
            self._decode(event)
            target = int(event.move[0])
            self._public[target] = narrowed(self._public[target], event.move[2], event.touched)
        elif event.card:
            if event.kind == "discard":
                self._settle()
                self._read_discard(event)
            self.board.shift(self._public[event.seat], event, ANY_CARD)

    def _settle(self) -> None:
        """Rule out the cards whose every copy is gone or publicly placed."""
        board = self.board
        placed = (cards for hand in self._public for cards in hand if cards and is_one(cards))
        free = board.left.without(placed)[0]
        for hand, hinted in zip(self._public, board.hinted, strict=True):
            for slot, cards in enumerate(hand):
                # Nothing is left only if a seat doesn't play this way. Then the facts remain.
                possible = cards & (board.left[0] if is_one(cards) else free)
                hand[slot] = possible or hinted[slot] & board.left[0]

    # A hint stands for a number: its target, whether it names a rank or a colour, and whether it
    # touches one agreed card.

    def _marker(self, seat: int) -> int:
        hand, needed = self._public[seat], self.board.needed
        return max(range(len(hand)), key=lambda slot: (hand[slot] & needed).bit_count())

    def _num_signs(self, seat: int) -> int:
        """Some hint always misses the marker. One of each sort does if the hand must be mixed."""
        hand = self._public[seat]
        may_be_alike = any(all(cards & clue for cards in hand) for clue in TOUCHED_BY.values())
        return 3 if may_be_alike else 4

    def _sign(self, seat: int, clue: str, touched: tuple[int, ...], num_signs: int) -> int:
        if self._marker(seat) in touched:
            return int(clue in COLOURS)
        return 2 if clue in RANKS else num_signs - 1

    def _questions(self, speaker: int, count: int) -> dict[int, tuple[Knowledge, ...]]:
        board = self.board
        return {
            seat: answers(
                tuple(self._public[seat]), count, board.left, board.playable, board.needed
            )
            for seat in self.others(speaker)
        }

    def _true_answer(self, seat: int, options: tuple[Knowledge, ...]) -> int:
        hand = self.hands[seat]
        for number, option in enumerate(options):
            if all(map(int.__and__, option, hand)):
                return number
        return 0

    def _total(self, count: int) -> int:
        questions = self._questions(self.seat, count)
        return sum(self._true_answer(seat, options) for seat, options in questions.items()) % count

    def _hear(self, speaker: int, number: int, count: int) -> None:
        questions = self._questions(speaker, count)
        own = questions.pop(self.seat, ())
        for seat, options in questions.items():
            answer = self._true_answer(seat, options)
            self._public[seat] = list(options[answer])
            number -= answer
        if number % count < len(own):
            self._public[self.seat] = list(own[number % count])

    def _decode(self, hint: Event) -> None:
        target, number, count = int(hint.move[0]), 0, 0
        for seat in self.others(hint.seat):
            num_signs = self._num_signs(seat)
            if seat == target:
                number = count + self._sign(seat, hint.move[2], hint.touched, num_signs)
            count += num_signs
        self._hear(hint.seat, number, count)

    def _encode(self, view: View) -> Move:
        signs = {seat: self._num_signs(seat) for seat in self.others(self.seat)}
        number = self._total(sum(signs.values()))
        for target in signs:
            if number < signs[target]:
                break
            number -= signs[target]

        def merit(hint: Move) -> tuple[bool, int]:
            touched = touched_slots(self.hands[target], hint[2])
            after = narrowed(self._public[target], hint[2], touched)
            doubt = prod((cards & self.board.needed).bit_count() + 1 for cards in after)
            return self._sign(target, hint[2], touched, signs[target]) == number, -doubt

        return max((move for move in view.legal_moves if move[0] == str(target)), key=merit)

    def _useless_slots(self, seat: int) -> list[int]:
        needed = self.board.needed
        return [slot for slot, cards in enumerate(self._public[seat]) if not cards & needed]

    def _knows_a_play(self, seat: int) -> bool:
        return any(not cards & ~self.board.playable for cards in self._public[seat])

    def _rule_out_plays(self, discarder: int) -> None:
        """A seat that could have hinted would have, had anyone held a play without knowing one."""
        if self.board.hint_tokens:
            for seat in self.others(discarder):
                if not self._knows_a_play(seat):
                    self._public[seat] = [c & ~self.board.playable for c in self._public[seat]]

    def _read_discard(self, event: Event) -> None:
        self._rule_out_plays(event.seat)
        # The choice among useless cards stands for a number too.
        useless, slot = self._useless_slots(event.seat), int(event.move[1])
        if len(useless) > 1 and slot in useless:
            self._hear(event.seat, useless.index(slot), len(useless))

    def choose(self, view: View) -> Move:
        # Public knowledge may change only in `observe`, where it changes alike for every seat.
        public = self._public
        self._public = [hand.copy() for hand in public]
        self._settle()
        move = self._decide(view)
        self._public = public
        return move

    def _decide(self, view: View) -> Move:
        board, unseen = self.board, self.unseen()
        own = [
            cards & unseen[0] or hinted & unseen[0]
            for cards, hinted in zip(self._public[self.seat], board.hinted[self.seat], strict=True)
        ]
        slots = range(len(own))
        held_by_others = 0
        for hand in self.hands:
            for card in hand:
                held_by_others |= card

        if plays := [slot for slot in slots if not own[slot] & ~board.playable]:
            return PLAYS[max(plays, key=lambda slot: self._urgency(own[slot], held_by_others))]
        if board.lives > 1:
            last_turn = view.final_turns is not None
            bets = [
                (unseen.share(board.playable, cards), slot)
                for slot, cards in enumerate(own)
                if last_turn or not cards & board.needed & ~board.playable
            ]
            odds, slot = max(bets, default=(0.0, 0))
            if last_turn:
                if odds and not (board.hint_tokens and self._is_hint_needed(view.final_turns)):
                    return PLAYS[slot]
            elif odds > GAMBLE_ODDS and board.spare_discards > AMPLE_DISCARDS:
                return PLAYS[slot]

        useless = [slot for slot in slots if not own[slot] & board.needed]
        useless += [slot for slot in slots if is_one(own[slot]) and own.count(own[slot]) > 1]
        if self._should_hint(bool(useless)):
            return self._encode(view)
        return self._discard(own, useless, held_by_others)

    def _urgency(self, cards: CardSet, held_by_others: CardSet) -> float:
        """Low cards first, and those that nobody else could play."""
        total, count = 0.0, cards.bit_count()
        while cards:
            card = cards & -cards
            cards ^= card
            total += (10 - rank_of(card)) / (2 if card & held_by_others else 1)
        return total / count

    def _is_hint_needed(self, turns: int | None = None) -> bool:
        seats = self.others(self.seat)[: turns - 1 if turns else None]
        return any(self._holds_a_play(seat) and not self._knows_a_play(seat) for seat in seats)

    def _holds_a_play(self, seat: int) -> bool:
        return any(card & self.board.playable for card in self.hands[seat])

    def _should_hint(self, has_useless: bool) -> bool:
        tokens = self.board.hint_tokens
        if not tokens:
            return False
        if tokens == MAX_HINT_TOKENS or self._is_hint_needed():
            return True
        if has_useless and self.board.spare_discards > AMPLE_DISCARDS:
            return False
        return tokens > AMPLE_TOKENS or any(map(self._holds_a_play, self.others(self.seat)))

    def _discard(self, own: list[CardSet], useless: list[int], held_by_others: CardSet) -> Move:
        board, signals = self.board, self._useless_slots(self.seat)
        if len(signals) > 1:
            # The others first read the discard as "nobody needs a hint", and so must we.
            self._rule_out_plays(self.seat)
            return DISCARDS[signals[self._total(len(signals))]]
        if useless:
            return DISCARDS[useless[0]]
        unseen = self.unseen()

        def loss(slot: int) -> float:
            cards = own[slot]
            lost = unseen.share(board.critical, cards)
            delayed = unseen.share(board.needed & ~held_by_others, cards)
            low = unseen.share(board.needed & ~held_by_others & ~TOUCHED_BY["4"], cards)
            return 4 * lost + delayed + low / 2

        return DISCARDS[min(range(len(own)), key=loss)]
