//! Each exercise of the course is won, can be spoilt, and is won by the idea of its lesson.

use claimeven::coach::{self, Motif};
use claimeven::{Language, Limits, Outcome, Precision};

use super::engine;

#[test]
fn every_exercise_shows_its_lesson() {
    let lessons: [(&str, &[Motif]); 7] = [
        ("double_threats", &[Motif::DoubleThreat, Motif::StackedThreats]),
        ("zugzwang", &[Motif::Zugzwang]),
        ("odd_threats", &[Motif::OddThreat]),
        ("even_threats", &[Motif::EvenThreat]),
        ("claimeven", &[Motif::Claimeven]),
        ("extra_turns", &[Motif::ExtraTurnChain]),
        ("captures", &[Motif::Capture]),
    ];
    let course = coach::course();
    assert_eq!(Vec::from_iter(course.iter().map(|lesson| &lesson.name)), lessons.map(|(name, _)| name));
    for (lesson, (_, motifs)) in course.iter().zip(lessons) {
        assert!(lesson.exercises.len() >= 3 && lesson.text.worded(Language::German) != lesson.text.to_string());
        for exercise in &lesson.exercises {
            let (position, engine) = (&exercise.position, engine(&exercise.position.rules().to_string()));
            let why = coach::why(&engine, position, &Limits::none()).unwrap().unwrap();
            assert!(why.winner == position.state().mover && why.line.len() <= 1, "{position:?}: {why:?}");
            assert!(motifs.contains(&why.kind), "{position:?}: {why:?}");
            let moves = engine.analyze_moves(position, Precision::Weak, &Limits::none()).unwrap().moves;
            assert!(moves.iter().any(|entry| entry.value.outcome() != Some(Outcome::Win)), "{position:?}");
        }
    }
}
