//! What a better move does that the move played does not.

use claimeven_core::{Move, Outcome, Player, Position};

use super::{Speaker, capital};
use crate::coach::facts::{Contrast, Sentence};

/// `moves` are the better one in `position`, and the one that was played.
pub(in crate::coach) fn difference(position: &Position, moves: [Move; 2], contrasts: &[Contrast]) -> Sentence {
    Sentence::of(position.rules(), |speaker| {
        let sentence = |&contrast| capital(&speaker.contrast(position.mover(), moves, contrast));
        contrasts.iter().map(sentence).collect::<Vec<_>>().join(" ")
    })
}

impl Speaker<'_> {
    fn contrast(&self, mover: Player, moves: [Move; 2], contrast: Contrast) -> String {
        let [name, opponent] = self.sides(mover);
        let [better, played] = moves.map(|it| self.played(it));
        match contrast {
            Contrast::Wins => say!(self, "{better} wins at once.", "{better} gewinnt sofort."),
            Contrast::Blocks(cell) => {
                let cell = self.cell(cell);
                say!(
                    self,
                    "{better} blocks {opponent}'s win at {cell}, and {played} leaves it open.",
                    "{better} verhindert den Sieg von {opponent} in {cell}, und {played} lässt ihn zu."
                )
            }
            Contrast::OpensWin(cell) => {
                let cell = self.cell(cell);
                say!(
                    self,
                    "{played} lets {opponent} win on top, at {cell}. With {better}, that cell stays out of reach.",
                    "{played} lässt {opponent} darüber gewinnen, in {cell}. Mit {better} bleibt dieses Feld unerreichbar."
                )
            }
            Contrast::SpoilsThreat(cell) => {
                let cell = self.cell(cell);
                say!(
                    self,
                    "{played} lets {opponent} block {name}'s threat at {cell}, and {better} keeps it waiting.",
                    "{played} lässt {opponent} die Drohung von {name} in {cell} blockieren, und {better} hebt sie für später auf."
                )
            }
            Contrast::TakesCell(cell) => {
                let cell = self.cell(cell);
                say!(
                    self,
                    "{better} takes a cell that {opponent}'s win goes through: {cell}. With {played}, it stays open.",
                    "{better} nimmt ein Feld, über das der Sieg von {opponent} führt: {cell}. Mit {played} bleibt es offen."
                )
            }
            Contrast::TakesDefence(cell) => {
                let cell = self.cell(cell);
                say!(
                    self,
                    "{better} takes the cell with which {opponent} escapes after {played}: {cell}.",
                    "{better} nimmt das Feld, mit dem {opponent} nach {played} entkommt: {cell}."
                )
            }
            Contrast::BuildsLine(cell) => {
                let cell = self.cell(cell);
                say!(
                    self,
                    "{better} takes {cell} for the line that {name} wins with, and {played} leaves that cell open.",
                    "{better} nimmt {cell} für die Reihe, mit der {name} gewinnt, und {played} lässt dieses Feld offen."
                )
            }
            Contrast::OpensCell(cell) => {
                let cell = self.cell(cell);
                say!(
                    self,
                    "{played} gives {opponent} the cell on top, {cell}, and taking it is the best reply. With {better}, it stays out of reach.",
                    "{played} gibt {opponent} das Feld darüber, {cell}, und das zu nehmen ist die beste Antwort. Mit {better} bleibt es unerreichbar."
                )
            }
            Contrast::Threatens(cell) => {
                let cell = self.cell(cell);
                say!(
                    self,
                    "{better} gives {name} a threat at {cell}, and {played} does not.",
                    "{better} gibt {name} eine Drohung in {cell}, und {played} nicht."
                )
            }
            Contrast::Holds => say!(
                self,
                "after {better}, {name} holds the draw by answering each move on top of it.",
                "nach {better} hält {name} das Remis, indem es auf jeden Zug obendrauf setzt."
            ),
            Contrast::MovesAgain => say!(
                self,
                "{better} ends in the store and earns another move, and {played} does not.",
                "{better} endet im Speicher und bringt einen Extrazug, und {played} nicht."
            ),
            Contrast::Captures(seeds) => {
                let seeds = self.seeds(seeds);
                say!(
                    self,
                    "{better} captures {seeds}, which {played} does not.",
                    "{better} fängt {seeds}, und {played} nicht."
                )
            }
            Contrast::AllowsCapture(capture) => {
                let (seeds, pit) = (self.seeds(capture.captures), capture.pit + 1);
                say!(
                    self,
                    "{played} lets {opponent} capture {seeds} with pit {pit}, and {better} does not.",
                    "{played} lässt {opponent} mit Mulde {pit} {seeds} fangen, und {better} nicht."
                )
            }
            Contrast::AllowsExtraTurn(pit) => {
                let pit = pit + 1;
                say!(
                    self,
                    "{played} leaves {opponent} an extra move from pit {pit}, and {better} does not.",
                    "{played} lässt {opponent} einen Extrazug aus Mulde {pit}, und {better} nicht."
                )
            }
            Contrast::SpoilsExtraTurn(pit) => {
                let pit = pit + 1;
                say!(
                    self,
                    "after {better}, {name}'s pit {pit} is ready for an extra move, and after {played} it is not.",
                    "nach {better} ist Mulde {pit} von {name} bereit für einen Extrazug, und nach {played} nicht."
                )
            }
            Contrast::Feeds(seeds) => {
                let seeds = self.seeds(seeds);
                say!(
                    self,
                    "{played} leaves {seeds} more in {opponent}'s row than {better} does.",
                    "{played} lässt {seeds} mehr in der Reihe von {opponent} als {better}."
                )
            }
            Contrast::Sum(spoilt) => say!(
                self,
                "{better} makes the heaps' sum 0, and {played} makes it {spoilt}.",
                "{better} macht die Summe der Haufen zu 0, und {played} macht sie zu {spoilt}."
            ),
            Contrast::Answers { reply, answer } => {
                let (reply, answer) = (self.played(reply), self.played(answer));
                say!(
                    self,
                    "{opponent} punishes {played} with {reply}. After {better} that does not work, because {name} answers with {answer}.",
                    "{opponent} bestraft {played} mit {reply}. Nach {better} geht das nicht, weil {name} mit {answer} antwortet."
                )
            }
            Contrast::Keeps(Outcome::Win) => {
                say!(
                    self,
                    "{better} keeps the win, and {played} gives it away.",
                    "{better} hält den Sieg fest, und {played} vergibt ihn."
                )
            }
            Contrast::Keeps(_) => {
                say!(
                    self,
                    "{better} does not lose, and {played} does.",
                    "{better} verliert nicht, {played} aber schon."
                )
            }
        }
    }
}
