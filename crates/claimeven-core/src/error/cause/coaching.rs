//! Errors about reports on many games, repertoires and worksheets.

catalogue! {
    Options {
        bad_repertoire_length(limit)
            "a repertoire covers from 1 to {limit} moves",
            "ein Repertoire umfasst 1 bis {limit} Züge";
        repertoire_too_large(limit)
            "the repertoire would have to choose among more than {limit} positions: ask for fewer moves",
            "das Repertoire müsste unter mehr als {limit} Stellungen wählen: verlange weniger Züge";
        bad_worksheet_depth(limit)
            "a worksheet needs a depth from 2 to {limit}",
            "ein Arbeitsblatt braucht eine Tiefe von 2 bis {limit}";
        too_many_games(limit)
            "one report takes up to {limit} games",
            "ein Bericht umfasst bis zu {limit} Partien";
    }
    Position {
        unclear_side(text)
            "the side {'text'} is unclear: write first or second",
            "die Seite {'text'} ist unklar: schreibe first oder second";
    }
    Io {
        bad_progress(reason)
            "this is not the progress of the opening trainer: {reason}",
            "das ist kein Lernstand des Eröffnungstrainers ({reason})";
        newer_progress(version, known)
            "the progress is of version {version}, but this release reads version {known}",
            "der Lernstand hat Version {version}, aber diese Ausgabe liest Version {known}";
    }
    Stopped {
        repertoire_stopped()
            "stopped before the repertoire was complete: allow more time, or ask for fewer moves",
            "beendet, bevor das Repertoire vollständig war: erlaube mehr Zeit oder verlange weniger Züge";
    }
}
