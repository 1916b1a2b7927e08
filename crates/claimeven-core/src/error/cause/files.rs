//! Errors in the files that claimeven stores: books, journals, caches, weights and lessons.

catalogue! {
    Cause {
        in_file(path, cause)
            "{path}: {cause}",
            "{path}: {cause}";
        cannot_read(path, cause)
            "cannot read {path}: {cause}",
            "{path} lässt sich nicht lesen: {cause}";
        at_line(line, cause)
            "line {line}: {cause}",
            "Zeile {line}: {cause}";
        at_line_of(path, line, cause)
            "{path}, line {line}: {cause}",
            "{path}, Zeile {line}: {cause}";
        cannot_write(path, cause)
            "cannot write {path}: {cause}",
            "{path} lässt sich nicht schreiben: {cause}";
        cannot_write_journal(path, cause)
            "cannot write {path}: {cause}; the same command goes on from what it holds",
            "{path} lässt sich nicht schreiben: {cause}; derselbe Befehl setzt beim gespeicherten Stand fort";
        unreadable_memory(cause)
            "cannot read the learner's memory: {cause}",
            "das Gedächtnis des lernenden Spielers lässt sich nicht lesen: {cause}";
        unusable_memory(path, cause)
            "cannot use {path} as the learner's memory, and left it as it is: {cause}",
            "{path} taugt nicht als Gedächtnis des lernenden Spielers und bleibt unverändert: {cause}";
        in_position(position, cause)
            "position {'position'}: {cause}",
            "Stellung {'position'}: {cause}";
    }
    Io {
        file_too_large(path, limit)
            "{path} is too large: the limit is {limit}",
            "{path} ist zu groß: die Grenze ist {limit}";
        not_a_file()
            "it is not a file",
            "das ist keine Datei";
        output_is_foreign(path)
            "{path} holds something that this command did not write",
            "{path} enthält etwas, das dieser Befehl nicht geschrieben hat,";
        output_has_more(path, held, noun, written)
            "{path} holds {held} {noun}{held:/s}, and this run has only {written}",
            "{path} enthält {held} statt nur {written} Einträge ({noun})";
        file_for_other_game(found, wanted)
            "it is for {found}, not {wanted}",
            "die Datei gehört zu {found}, nicht zu {wanted}";
        damaged_memory(reason)
            "it is damaged, or is another kind of file ({reason})",
            "es ist beschädigt oder eine andere Art von Datei ({reason})";
        naive_memory()
            "it is the naive learner's, whose records are not proven: only `learn --naive` reads it",
            "es gehört dem naiven Spieler, dessen Einträge nicht bewiesen sind: nur `learn --naive` liest es";
        sound_memory()
            "it holds proven lessons, which the naive learner must not add to: give it a file of its own",
            "es enthält bewiesene Lektionen, die der naive Spieler nicht ergänzen darf: gib ihm eine eigene Datei";
        other_format(found, wanted)
            "its format is {'found'}, not {'wanted'}",
            "sein Format ist {'found'}, nicht {'wanted'}";
        newer_memory(version, known)
            "it has version {version}, and this release reads up to version {known}",
            "es hat Version {version}, und diese Ausgabe liest bis Version {known}";
        journal_in_use()
            "another solve is using this journal",
            "eine andere Berechnung nutzt dieses Journal";
        not_a_journal()
            "this is not a claimeven journal",
            "das ist kein Journal von claimeven";
        newer_journal(version, known)
            "the journal has version {version}, and this release reads up to {known}",
            "das Journal hat Version {version}, und diese Ausgabe liest bis {known}";
        damaged_journal()
            "the journal's first line is damaged",
            "die erste Zeile des Journals ist beschädigt";
        journal_for_other_game(found, wanted)
            "the journal is for {found}, not {wanted}",
            "das Journal gehört zu {found}, nicht zu {wanted}";
        journal_for_other_position(found, wanted)
            "the journal is for the position {found}, not {wanted}",
            "das Journal gehört zur Stellung {found}, nicht zu {wanted}";
        weights_not_toml(text, reason)
            "{'text'} is not TOML such as 'three = 25': {reason}",
            "{'text'} ist kein TOML wie 'three = 25' ({reason})";
        no_weights()
            "the file names no heuristic and sets no weight",
            "die Datei nennt keine Heuristik und setzt kein Gewicht";
        newer_weights(version, known)
            "this release reads only version {known}, not {'version'}",
            "diese Ausgabe liest nur Version {known}, nicht {'version'}";
        weights_for_other_heuristic(found, wanted)
            "these are weights for {found}, not for {wanted}",
            "das sind Gewichte für {found}, nicht für {wanted}";
        unquoted_heuristic()
            "the heuristic must be a name in quotes",
            "die Heuristik muss ein Name in Anführungszeichen sein";
        unknown_table(table)
            "unknown table {'table'}: the only one is [weights]",
            "unbekannte Tabelle {'table'}: es gibt nur [weights]";
        weight_not_whole(weight, value)
            "{'weight'} must be a whole number, not {'value'}",
            "{'weight'} muss eine ganze Zahl sein, nicht {'value'}";
    }
    Options {
        cyclic_checkpoint(game)
            "{game} cannot be solved with a checkpoint, because its positions recur",
            "{game} lässt sich nicht mit einem Journal lösen, weil sich seine Stellungen wiederholen";
        large_journal(lines)
            "the journal has {lines} lines to check",
            "das Journal hat {lines} Zeilen zu prüfen";
        other_fingerprint(found, own)
            "the job is from a build of claimeven whose tables have the fingerprint {found}, and this build's have \
             {own}: install the same build everywhere",
            "der Auftrag stammt von einem claimeven, dessen Tabellen den Fingerabdruck {found} statt {own} haben: \
             installiere überall denselben Stand";
        cyclic_cost(game)
            "the cost of solving {game} cannot be estimated, because its positions recur",
            "der Aufwand für {game} lässt sich nicht schätzen, weil sich seine Stellungen wiederholen";
    }
    Stopped {
        audit_stopped()
            "stopped before the journal was read",
            "beendet, bevor das Journal gelesen war";
        too_few_samples()
            "the estimate was stopped before it had enough samples: allow more time",
            "die Schätzung wurde beendet, bevor sie genug Stichproben hatte: erlaube mehr Zeit";
    }
    Position {
        foreign_job()
            "the job is not one of this proof's",
            "der Auftrag gehört nicht zu diesem Beweis";
        empty_finding(position)
            "the finding for {position} holds no score",
            "das Ergebnis für {position} enthält keinen Wert";
    }
    Contradiction {
        contradiction(source, score, other_source, other_score)
            "a score is {score} by {source}, but {other_score} by {other_source}",
            "zwei Quellen widersprechen sich: ein Wert ist {score} laut '{source}', aber {other_score} laut \
             '{other_source}'";
        false_cache(path)
            "the cached database {path} contradicts the rules: without that file, the next run builds it again",
            "die gespeicherte Datenbank {path} widerspricht den Regeln: ohne diese Datei baut der nächste Lauf sie \
             neu auf";
    }
}
