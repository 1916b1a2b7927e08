//! How a position is won.

use claimeven_core::{BoardKind, Move, Player, Position, Rules, Status};

use super::{Speaker, capital, spaced};
use crate::coach::facts::{Cell, Combination, FollowUp, Motif, Parity, Sentence, Sighting, WinningTurn};

pub(in crate::coach) fn sighting(position: &Position, sighting: &Sighting) -> Sentence {
    Sentence::of(position.rules(), |speaker| speaker.sighting(sighting))
}

pub(in crate::coach) fn turn(turn: &WinningTurn) -> Sentence {
    Sentence::of(turn.before.rules(), |speaker| speaker.turn(turn))
}

/// For the move `last`, which ends the game in `position`.
pub(in crate::coach) fn game_ending(position: &Position, last: Move, winner: Player) -> Sentence {
    Sentence::of(position.rules(), |speaker| {
        let (played, name) = (capital(&speaker.played(last)), speaker.side(winner));
        match (position.rules().info().board, position.status() == Status::Ongoing(winner)) {
            (BoardKind::Heaps, true) => {
                say!(speaker, "{played} takes the last match, and wins.", "{played} lässt kein Holz übrig und gewinnt.")
            }
            (BoardKind::Heaps, false) => say!(
                speaker,
                "{played} takes the last match, and loses.",
                "{played} lässt kein Holz übrig und verliert."
            ),
            _ => say!(speaker, "{played} completes a line for {name}.", "{played} vollendet eine Reihe für {name}."),
        }
    })
}

impl Motif {
    /// What to call it.
    pub fn title(self) -> Sentence {
        title(self)
    }
}

fn title(motif: Motif) -> Sentence {
    Sentence::of(&Rules::default(), |speaker| match motif {
        Motif::ImmediateWin => say!(speaker, "A win in one move", "Gewinn in einem Zug"),
        Motif::DoubleThreat => say!(speaker, "Double threat", "Doppeldrohung"),
        Motif::StackedThreats => say!(speaker, "Stacked threats", "Drohungen übereinander"),
        Motif::ForcingLine => say!(speaker, "Forcing line", "Zwingende Zugfolge"),
        Motif::Zugzwang => say!(speaker, "Zugzwang", "Zugzwang"),
        Motif::Pop => say!(speaker, "Pop", "Herausziehen"),
        Motif::OddThreat => say!(speaker, "Odd threat", "Ungerade Drohung"),
        Motif::EvenThreat => say!(speaker, "Even threat", "Gerade Drohung"),
        Motif::Claimeven => say!(speaker, "Claimeven", "Nachziehen"),
        Motif::ExtraTurnChain => say!(speaker, "Extra-turn chain", "Kette von Extrazügen"),
        Motif::Capture => say!(speaker, "Capture", "Fangen"),
        Motif::StarvedRow => say!(speaker, "Starved row", "Ausgehungerte Reihe"),
        Motif::StoreLead => say!(speaker, "Lead in the store", "Vorsprung im Speicher"),
        Motif::NimSum => say!(speaker, "Nim sum", "Nim-Summe"),
        Motif::MisereEnding => say!(speaker, "Misère ending", "Misère-Endspiel"),
    })
}

impl Speaker<'_> {
    pub(super) fn sighting(&self, sighting: &Sighting) -> String {
        match sighting {
            Sighting::Combination(combination) => self.combination(combination),
            Sighting::FollowUp(proof, lacking) => self.following_up(proof, lacking),
        }
    }

    pub(super) fn combination(&self, combination: &Combination) -> String {
        let Combination { winner, ref moves, lead_in, ref ready, ending, .. } = *combination;
        let [name, loser] = self.sides(winner);
        let wins = self.either(ready.iter().map(|&played| self.played(played)));
        let lead_in = match &moves[..lead_in] {
            [] => String::new(),
            &[only] => {
                let played = self.played(only);
                say!(self, "{name} goes on with {played}. ", "{name} setzt mit {played} fort. ")
            }
            several => {
                let line = spaced(several);
                say!(
                    self,
                    "{name} forces the moves {line}: {loser} has no choice in them. ",
                    "{name} erzwingt die Züge {line}: {loser} hat dabei keine Wahl. "
                )
            }
        };
        let ending = match ending {
            Motif::ImmediateWin => {
                let played = self.played(moves[moves.len() - 1]);
                return say!(self, "{name} wins at once with {played}.", "{name} gewinnt sofort mit {played}.");
            }
            Motif::DoubleThreat => say!(
                self,
                "Now {name} threatens to win with {wins}, and {loser} cannot stop them all.",
                "Nun droht {name}, mit {wins} zu gewinnen, und {loser} kann nicht alles abwehren."
            ),
            Motif::StackedThreats => say!(
                self,
                "Now {loser} has to block {wins}, and {name} wins on top of that block.",
                "Nun muss {loser} {wins} blockieren, und {name} gewinnt direkt darüber."
            ),
            Motif::Zugzwang => say!(
                self,
                "Now {loser} is in zugzwang: {loser} has to move, and every move hands {name} the win.",
                "Nun ist {loser} im Zugzwang: {loser} muss ziehen, und jeder Zug schenkt {name} den Sieg."
            ),
            _ => say!(
                self,
                "Now {name} threatens to win with {wins}. {loser} cannot stop that without allowing another win.",
                "Nun droht {name}, mit {wins} zu gewinnen. {loser} kann das nicht abwehren, ohne anders zu verlieren."
            ),
        };
        lead_in + &ending
    }

    /// A win by following up, with a line that is `lacking` these cells.
    fn following_up(&self, proof: &FollowUp, lacking: &[Cell]) -> String {
        let [name, loser] = self.sides(proof.player);
        let exceptions = self.exceptions(proof);
        let &[threat] = lacking else {
            let [first, last] = [0, proof.line.len() - 1].map(|index| self.cell(proof.line[index]));
            return say!(
                self,
                "{name} only has to answer each move on top of it (claimeven). That gives {loser} no line, and {name} the \
                 one from {first} to {last}.{exceptions}",
                "{name} muss nur auf jeden Zug obendrauf setzen (Claimeven). So bekommt {loser} keine Reihe, und {name} \
                 die von {first} bis {last}.{exceptions}"
            );
        };
        let cell = self.cell(threat);
        let row = match (Parity::of(threat), self.is_cube()) {
            (Parity::Odd, false) => say!(self, "an odd row", "einer ungeraden Zeile"),
            (Parity::Even, false) => say!(self, "an even row", "einer geraden Zeile"),
            (Parity::Odd, true) => say!(self, "an odd level", "einer ungeraden Ebene"),
            (Parity::Even, true) => say!(self, "an even level", "einer geraden Ebene"),
        };
        say!(
            self,
            "{name} has a threat at {cell}, {row}, and only has to answer each move on top of it. {loser} gets no line, \
             runs out of other moves, and must play below the threat: zugzwang.{exceptions}",
            "{name} hat eine Drohung in {cell}, {row}, und muss nur auf jeden Zug obendrauf setzen. {loser} bekommt keine \
             Reihe, hat irgendwann keine anderen Züge mehr und muss unter die Drohung setzen: Zugzwang.{exceptions}"
        )
    }

    fn turn(&self, turn: &WinningTurn) -> String {
        let ([name, loser], [own, other]) = (self.sides(turn.winner), turn.stores());
        let (line, count, seeds) = (spaced(turn.moves()), turn.moves().len(), self.seeds(turn.seeds));
        let deed = match (turn.motif, turn.capture.and_then(|it| Some((it.lands? + 1, self.seeds(it.captures))))) {
            (Motif::Capture, Some((pit, captured))) => say!(
                self,
                "{name} plays {line}. The last seed lands in the empty pit {pit}, and goes to the store with those opposite: a capture of {captured}.",
                "{name} spielt {line}. Der letzte Stein fällt in die leere Mulde {pit} und kommt mit denen gegenüber in den Speicher: Das fängt {captured}."
            ),
            (Motif::ExtraTurnChain, _) => say!(
                self,
                "{name} plays {line} in one turn, since a last seed in the store earns another move. These {count} moves bank {seeds}.",
                "{name} spielt {line} in einem Zug, denn nach einem letzten Stein im Speicher geht es weiter. Diese {count} Aussaaten bringen {seeds}."
            ),
            (Motif::StarvedRow, _) => say!(
                self,
                "{name} sows nothing into {loser}'s row, which runs empty: {line}. That ends the game, and {name} banks the {seeds} that are left.",
                "{name} sät nichts in die Reihe von {loser}, die leer läuft: {line}. Damit endet die Partie, und {name} bekommt die übrigen {seeds}."
            ),
            _ if count == 0 => say!(self, "{loser} cannot catch up any more.", "{loser} kann nicht mehr aufholen."),
            _ => say!(
                self,
                "After {line}, {loser} cannot catch up any more.",
                "Nach {line} kann {loser} nicht mehr aufholen."
            ),
        };
        deed + &say!(
            self,
            " The stores then hold {own} for {name} and {other} for {loser}.",
            " In den Speichern liegen dann {own} für {name} und {other} für {loser}."
        )
    }
}
