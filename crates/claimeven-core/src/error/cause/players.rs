//! Errors about players, matches, the learner and tactical scenarios.

catalogue! {
    Cause {
        cannot_mark(position, cause)
            "{position} cannot be marked: {cause}",
            "{position} lässt sich nicht bewerten: {cause}";
        bad_opening(position, cause)
            "no game can start from {position}: {cause}",
            "von {position} aus kann kein Spiel beginnen: {cause}";
        with_other_settings(cause, settings)
            "{cause}; the other settings are {settings}",
            "{cause}; die übrigen Einstellungen sind {settings}";
        in_scenario(scenario, line, cause)
            "scenario {scenario}, at line {line}: {cause}",
            "Szenario {scenario} in Zeile {line}: {cause}";
        in_play(cause)
            "play: {cause}",
            "erste Züge: {cause}";
    }
    Io {
        cannot_start(program, reason)
            "cannot start {program}: {reason}",
            "{program} lässt sich nicht starten: {reason}";
        engine_failed(reason)
            "the engine gave no move: {reason}",
            "die Engine hat nicht gezogen ({reason})";
    }
    Options {
        empty_command()
            "the command is empty: name a program, as in ugi:./my-engine",
            "der Befehl ist leer: nenne ein Programm, etwa ugi:./my-engine";
        open_quote_in_command(command)
            "cannot read the command {command}: a closing quote is missing",
            "der Befehl {command} ist nicht lesbar: ein schließendes Anführungszeichen fehlt";
        unknown_player(name, top_level, choices)
            "unknown player {'name'}: choose level:1 to level:{top_level}, {choices}",
            "unbekannter Spieler {'name'}: wähle level:1 bis level:{top_level}, {choices}";
        no_such_level(level, top_level)
            "there is no level {level}: write level:1 to level:{top_level}",
            "es gibt keine Stufe {level}: schreibe level:1 bis level:{top_level}";
        bad_lookahead(limit)
            "lookahead needs a depth from 1 to {limit}, as in lookahead:8",
            "lookahead braucht eine Tiefe von 1 bis {limit}, etwa lookahead:8";
        no_settings(player, settings)
            "{player} takes no settings, but has {'settings'}",
            "{player} kennt keine Einstellungen, hat aber {'settings'}";
        not_a_setting(text)
            "{'text'} is not a setting: write key=value",
            "{'text'} ist keine Einstellung: schreibe Name=Wert";
        unknown_setting(algorithm, setting, choices)
            "{algorithm} takes {choices}, not {'setting'}",
            "{algorithm} kennt {choices}, aber nicht {'setting'}";
        mcts_setting(setting, algorithm)
            "{setting} is a setting of mcts, not of {algorithm}",
            "{setting} ist eine Einstellung von mcts, nicht von {algorithm}";
        ignored_setting(algorithm, setting)
            "{algorithm} does not use the setting {setting}: leave it out",
            "{algorithm} nutzt die Einstellung {setting} nicht: lass sie weg";
        bad_switch(setting, value)
            "{setting} cannot be {'value'}: choose yes or no",
            "{setting} kann nicht {'value'} sein: wähle 'yes' oder 'no'";
        bad_number(setting, whole, value)
            "{setting} must be a {whole:whole number in its range/number}, not {'value'}",
            "{setting} muss eine {whole:ganze Zahl im erlaubten Bereich/Zahl} sein, nicht {'value'}";
        file_not_allowed(name)
            "a player cannot use a file here, and {'name'} would be one",
            "ein Spieler darf hier keine Datei nutzen, und {'name'} wäre eine";
        no_table()
            "a match needs at least one table",
            "ein Wettkampf braucht mindestens einen Tisch";
        learner_of_other_game(found, wanted)
            "the learner plays {found}, not {wanted}",
            "der lernende Spieler spielt {found}, nicht {wanted}";
        naive_needs_nim(game, limit)
            "the naive learner plays Nim with up to {limit} positions, not {game}",
            "der naive Spieler spielt Nim mit bis zu {limit} Stellungen, nicht {game}";
        unknown_opponent(name, choices)
            "unknown opponent {'name'}: choose {choices}",
            "unbekannter Gegner {'name'}: wähle {choices}";
        unknown_theme(theme, choices)
            "there is no theme {'theme'} here: choose {choices}",
            "das Motiv {'theme'} gibt es hier nicht: wähle {choices}";
        bad_difficulty(limit)
            "a difficulty is a level from 1 to {limit}, or a rising range of them",
            "eine Schwierigkeit ist eine Stufe von 1 bis {limit} oder ein aufsteigender Bereich davon";
        unknown_play(name, choices)
            "games cannot be {'name'}: choose {choices}",
            "Partien können nicht {'name'} sein: wähle {choices}";
        bad_sample_plies(limit)
            "the plies must be a rising range, up to {limit}",
            "die Halbzüge müssen ein aufsteigender Bereich bis {limit} sein";
        no_outcomes()
            "at least one outcome needs a share above 0",
            "mindestens ein Ausgang braucht einen Anteil über 0";
        overfull_algorithm(text)
            "{'text'} sets a depth, nodes or a heuristic: in the lab those have settings of their own",
            "{'text'} legt Tiefe, Knoten oder Heuristik fest: im Labor haben sie eigene Einstellungen";
        unknown_experiment(name, choices)
            "unknown experiment {'name'}: choose {choices}",
            "unbekanntes Experiment {'name'}: wähle {choices}";
        unused_setting(setting, choices)
            "none of these experiments uses {setting}: leave that out, or run {choices}",
            "keines dieser Experimente nutzt {setting}: lass es weg oder wähle {choices}";
        empty_plan()
            "it sets nothing: write a line such as depths = [2, 4]",
            "der Plan legt nichts fest: schreibe eine Zeile wie depths = [2, 4]";
        zero_setting(setting)
            "{setting} must be at least 1",
            "{setting} muss mindestens 1 sein";
        count_and_positions()
            "count says how many positions to draw, so it does not go with positions of your own",
            "count gibt an, wie viele Stellungen gezogen werden, und passt deshalb nicht zu eigenen Stellungen";
        learner_full(games)
            "the lessons fill the memory after {games} games: --memory allows more",
            "nach {games} Spielen füllen die Lektionen den Speicher: --memory erlaubt mehr";
    }
    Io {
        false_lesson(played, position)
            "the learner's memory is damaged: it blames {played} in {position}, which is a better move than it says",
            "das Gedächtnis des lernenden Spielers ist beschädigt: es meidet {played} in {position}, obwohl der Zug \
             besser ist als angegeben";
    }
    Position {
        no_goal()
            "it asks for nothing: give it play, win_in or survive",
            "das Szenario verlangt nichts: gib erste Züge oder ein Ziel an";
        two_goals()
            "it has both win_in and survive: keep one",
            "das Szenario hat zwei Ziele: behalte eines";
        bad_plies(limit)
            "the number of plies must be from 1 to {limit}",
            "die Zahl der Halbzüge muss zwischen 1 und {limit} liegen";
        no_scenario()
            "there is no scenario: each starts with a line [[scenario]]",
            "es gibt kein Szenario: jedes beginnt mit einer Zeile [[scenario]]";
        newer_scenarios(version, known)
            "the scenarios are of version {version}, but this release reads version {known}",
            "die Szenarien haben Version {version}, aber diese Ausgabe liest Version {known}";
        bad_toml(line, text, reason)
            "line {line}, {'text'}: {reason}",
            "Zeile {line}, {'text'}, ist kein gültiges TOML dieser Art ({reason})";
        not_a_whole_number(key, value)
            "{key} cannot be {'value'}: write a whole number",
            "{key} kann nicht {'value'} sein: schreibe eine ganze Zahl";
        unquoted_moves(key, value)
            "{key} cannot be {'value'}: write moves in quotes",
            "{key} kann nicht {'value'} sein: setze die Züge in Anführungszeichen";
    }
}
