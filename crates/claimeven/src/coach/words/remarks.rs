//! What a position shows without being solved.

use claimeven_core::{Player, Position, Status};

use super::{Speaker, spaced};
use crate::coach::facts::{
    Cell, Combination, Discs, FollowUp, Forced, NimCase, NimSum, Parity, Pop, Promise, Reasons, Remark, Sentence,
    Sighting, Sowing, Threat, Topic, reasons,
};

/// Explains `position`. This needs no engine, and its work is small and bounded.
///
/// ```
/// use claimeven::{Player, Rules, coach};
///
/// let reasons = coach::reasons(&Rules::default().position("41414")?);
/// assert_eq!((reasons.threats[0].player, reasons.threats[0].cell), (Player::First, [3, 3]));
/// assert_eq!(reasons.forced.steps[0].played.to_string(), "4");
/// # Ok::<(), claimeven::Error>(())
/// ```
pub fn reasons(position: &Position) -> Reasons {
    let facts = reasons::find(position);
    Reasons { text: remarks(position, &facts), ..facts }
}

fn remarks(position: &Position, reasons: &Reasons) -> Vec<Remark> {
    let is_mover = |player: Player| position.status() == Status::Ongoing(player);
    let remark = |about, words: &dyn Fn(&Speaker<'_>) -> String| Remark {
        about,
        sentence: Sentence::of(position.rules(), words),
    };
    let mut remarks = Vec::new();
    remarks.extend(reasons.threats.iter().map(|it| remark(Topic::Threat, &|speaker| speaker.threat(it))));
    remarks
        .extend(reasons.pops.iter().map(|it| remark(Topic::Threat, &|speaker| speaker.pop(it, is_mover(it.player)))));
    remarks.extend(
        reasons.sowings.iter().map(|it| remark(Topic::Threat, &|speaker| speaker.sowing(it, is_mover(it.player)))),
    );
    if let Some(combination) = Combination::of(position, &reasons.forced) {
        remarks.push(remark(Topic::Forced, &|speaker| speaker.combination(&combination)));
    } else if !reasons.forced.steps.is_empty() {
        remarks.push(remark(Topic::Forced, &|speaker| speaker.only_moves(&reasons.forced)));
    }
    if let Some(proof) = &reasons.follow_up {
        remarks.push(remark(Topic::FollowUp, &|speaker| speaker.proof(position, proof)));
    }
    remarks.extend(reasons.nim.iter().map(|sum| Remark { about: Topic::Nim, sentence: nim(position, sum) }));
    remarks
}

pub(in crate::coach) fn nim(position: &Position, sum: &NimSum) -> Sentence {
    Sentence::of(position.rules(), |speaker| {
        let period = sum.period.map(|period| {
            say!(
                speaker,
                "A heap counts as its remainder after division by {period}.",
                "Ein Haufen zählt als sein Rest bei Division durch {period}."
            )
        });
        let moves = speaker.either(sum.winning.iter().map(|&played| speaker.played(played)));
        let advice = (!moves.is_empty()).then(|| say!(speaker, "The way to win is {moves}.", "Es gewinnt, {moves}."));
        [period, Some(speaker.nim_case(sum.case)), advice].into_iter().flatten().collect::<Vec<_>>().join(" ")
    })
}

impl Speaker<'_> {
    fn threat(&self, threat: &Threat) -> String {
        let (name, cell) = (self.side(threat.player), self.cell(threat.cell));
        match (threat.playable, threat.parity) {
            (true, _) => say!(
                self,
                "{name} threatens {cell}, which is playable now.",
                "{name} droht in {cell}, das sofort spielbar ist."
            ),
            (_, Parity::Odd) => {
                say!(self, "{name} has an odd threat at {cell}.", "{name} hat eine ungerade Drohung in {cell}.")
            }
            (_, Parity::Even) => {
                say!(self, "{name} has an even threat at {cell}.", "{name} hat eine gerade Drohung in {cell}.")
            }
        }
    }

    fn pop(&self, pop: &Pop, is_mover: bool) -> String {
        let (name, column) = (self.side(pop.player), pop.cell[0] + 1);
        match is_mover {
            true => say!(
                self,
                "{name} can win by popping column {column}.",
                "{name} kann durch Ziehen aus Spalte {column} gewinnen."
            ),
            false => say!(
                self,
                "{name} threatens to win by popping column {column}.",
                "{name} droht, durch Ziehen aus Spalte {column} zu gewinnen."
            ),
        }
    }

    /// For the side that is not to move, it is only a threat.
    fn sowing(&self, sowing: &Sowing, is_mover: bool) -> String {
        let (name, pit, seeds) = (self.side(sowing.player), sowing.pit + 1, self.seeds(sowing.captures));
        match (sowing.again, is_mover) {
            (true, true) => {
                say!(self, "{name}'s pit {pit} earns another move.", "{name} zieht nach Mulde {pit} erneut.")
            }
            (true, false) => say!(
                self,
                "{name} threatens to move again after pit {pit}.",
                "{name} droht, nach Mulde {pit} erneut zu ziehen."
            ),
            (false, true) => {
                say!(self, "{name}'s pit {pit} captures {seeds}.", "{name} fängt mit Mulde {pit} {seeds}.")
            }
            (false, false) => say!(
                self,
                "{name} threatens to capture {seeds} with pit {pit}.",
                "{name} droht, mit Mulde {pit} {seeds} zu fangen."
            ),
        }
    }

    /// A forced line that nobody wins.
    fn only_moves(&self, forced: &Forced) -> String {
        let line = spaced(&forced.steps.iter().map(|step| step.played).collect::<Vec<_>>());
        match forced.steps[..] {
            ref steps if steps.iter().all(|step| step.only_legal) => {
                say!(self, "No other move is legal: {line}.", "Kein anderer Zug ist erlaubt: {line}.")
            }
            [only] => {
                let name = self.side(only.player);
                say!(
                    self,
                    "{name} must play {line}: any other move loses at once.",
                    "{name} muss {line} spielen: Jeder andere Zug verliert sofort."
                )
            }
            _ => say!(
                self,
                "These moves are forced: {line}. Any other loses at once.",
                "Diese Züge sind erzwungen: {line}. Jeder andere verliert sofort."
            ),
        }
    }

    fn proof(&self, position: &Position, proof: &FollowUp) -> String {
        let [name, opponent] = self.sides(proof.player);
        let first = proof.after.map_or(String::new(), |played| {
            let played = self.played(played);
            say!(self, "{name} starts with {played}. ", "{name} beginnt mit {played}. ")
        });
        let start = proof.after.map_or_else(|| Ok(position.clone()), |played| position.play(played));
        match (proof.result, start.ok().as_ref().and_then(Discs::of)) {
            (Promise::Win, Some(board)) => first + &self.sighting(&Sighting::following_up(&board, proof.clone())),
            _ => {
                let claim = say!(
                    self,
                    "{name} cannot lose: if {name} answers each move on top of it, {opponent} completes no line.",
                    "{name} kann nicht verlieren: Setzt {name} auf jeden Zug obendrauf, bekommt {opponent} keine Reihe."
                );
                first + &claim + &self.exceptions(proof)
            }
        }
    }

    /// The moves that a follower does not answer on top. Each sentence has a gap in front.
    pub(super) fn exceptions(&self, proof: &FollowUp) -> String {
        let [name, opponent] = self.sides(proof.player);
        let stacks = |cells: &[Cell; 2]| cells.map(|[stack, _]| self.stack(stack));
        let mut cases = Vec::new();
        // A pair within a column is answered on top like any other move.
        for [one, other] in proof.pairs.iter().filter(|[one, other]| one[0] != other[0]).map(stacks) {
            cases.push(say!(
                self,
                "when {opponent} takes the next cell of {one} or {other}, {name} takes that of the other",
                "Nimmt {opponent} das nächste Feld in {one} oder {other}, nimmt {name} das andere der beiden"
            ));
        }
        for [one, other] in proof.inverses.iter().map(stacks) {
            cases.push(say!(
                self,
                "on {one} and {other}, {name} waits, and then takes level 3 of one and level 4 of one",
                "Auf {one} und {other} wartet {name} ab, und nimmt dann je ein Feld der Ebenen 3 und 4"
            ));
        }
        if !proof.shared.is_empty() {
            cases.push(say!(
                self,
                "when {opponent} takes a cell marked =, {name} takes another",
                "Nimmt {opponent} ein Feld mit =, nimmt {name} ein anderes davon"
            ));
        }
        let sentence = |(index, case)| match index {
            0 => say!(self, " Exception: {case}.", " Ausnahme: {case}."),
            _ => say!(self, " And {case}.", " {case}."),
        };
        cases.iter().enumerate().map(sentence).collect()
    }

    fn nim_case(&self, case: NimCase) -> String {
        match case {
            NimCase::Zero => say!(
                self,
                "Added in binary without carrying, the heaps make 0. Every move changes that, so the mover loses.",
                "Binär ohne Übertrag addiert ergeben die Haufen 0. Jeder Zug ändert das: Wer am Zug ist, verliert."
            ),
            NimCase::NotZero => say!(
                self,
                "Added in binary without carrying, the heaps do not make 0. The mover wins, starting with a move that makes it 0.",
                "Binär ohne Übertrag addiert ergeben die Haufen nicht 0. Wer am Zug ist, gewinnt und macht dazu zuerst 0 daraus."
            ),
            NimCase::OneLargeHeap => say!(
                self,
                "Only one heap counts more than 1. The mover wins by making it count 0 or 1, so that an odd number of heaps count 1.",
                "Nur ein Haufen zählt mehr als 1. Wer am Zug ist, bringt ihn so auf 0 oder 1, dass ungerade viele Haufen 1 zählen, und gewinnt."
            ),
            NimCase::EvenOnes => say!(
                self,
                "No heap counts more than 1, and an even number count 1. The mover wins.",
                "Kein Haufen zählt mehr als 1, und gerade viele zählen 1. Wer am Zug ist, gewinnt."
            ),
            NimCase::OddOnes => say!(
                self,
                "No heap counts more than 1, and an odd number count 1. The mover loses.",
                "Kein Haufen zählt mehr als 1, und ungerade viele zählen 1. Wer am Zug ist, verliert."
            ),
        }
    }
}
