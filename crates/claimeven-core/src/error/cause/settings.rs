//! Errors in the settings of an engine, a search or a player.

catalogue! {
    Options {
        missing_instructions(instructions)
            "this processor does not have the {instructions} instructions",
            "dieser Prozessor kennt die Befehle von {instructions} nicht";
        bad_thread_count(limit)
            "the number of threads must be from 1 to {limit}",
            "die Zahl der Threads muss zwischen 1 und {limit} liegen";
        too_much_memory(memory, limit)
            "{memory} is more memory than this machine has: the limit is {limit}",
            "{memory} ist mehr Speicher, als dieser Rechner hat: die Grenze ist {limit}";
        unknown_instructions(name)
            "unknown instruction set {'name'}: choose avx512, avx2, neon or portable",
            "unbekannter Befehlssatz {'name'}: wähle avx512, avx2, neon oder portable";
        too_little_memory(needed, threads)
            "too little memory: this board needs {needed} on {threads} {threads:thread/threads}",
            "zu wenig Speicher: dieses Brett braucht {needed} bei {threads} {threads:Thread/Threads}";
        cannot_reserve(size, reason)
            "cannot reserve {size}: {reason}",
            "{size} lassen sich nicht reservieren ({reason})";
        count_too_deep(limit)
            "the depth is too great: the limit is {limit}",
            "die Tiefe ist zu groß: die Grenze ist {limit}";
        count_fills_memory(ply)
            "the positions after {ply} moves do not fit in memory: raise --memory",
            "die Stellungen nach {ply} Zügen passen nicht in den Speicher: erhöhe --memory";
        count_needs_memory(game, needed, allowed)
            "counting {game} needs about {needed} of memory, and --memory is {allowed}",
            "{game} zu zählen braucht etwa {needed} Speicher, und --memory ist {allowed}";
        too_tall_to_count(game)
            "{game} has too many rows to be counted whole: give --depth",
            "{game} hat zu viele Reihen, um ganz gezählt zu werden: gib --depth an";
        no_whole_count(game)
            "only connect4 without the swap rule is counted whole, not {game}: give --depth",
            "nur connect4 ohne die Tauschregel wird ganz gezählt, nicht {game}: gib --depth an";
        no_plies()
            "the range of plies is empty",
            "der Bereich der Halbzüge ist leer";
        no_game_so_long(game, moves)
            "found no game of {game} that is still going after {moves} moves",
            "es wurde keine Partie {game} gefunden, die nach {moves} Zügen noch läuft";
        unknown_algorithm(name, choices)
            "unknown algorithm {'name'}: choose {choices}",
            "unbekannter Algorithmus {'name'}: wähle {choices}";
        unknown_aid(name, choices)
            "unknown aid {'name'}: choose {choices}",
            "unbekannte Hilfe {'name'}: wähle {choices}";
        unsuited_aid(aid, game)
            "{game} does not have the aid {aid}",
            "für {game} gibt es die Hilfe {aid} nicht";
        aid_needs_another(aid, needed)
            "the aid {aid} needs the aid {needed}",
            "die Hilfe {aid} braucht die Hilfe {needed}";
        aid_needs_the_end(aid)
            "the aid {aid} serves only a search to the end of the game: leave out the depth",
            "die Hilfe {aid} dient nur einer Suche bis zum Ende des Spiels: lass die Tiefe weg";
        heuristic_failed(heuristic, position, reason)
            "the heuristic {heuristic} failed on {position}: {reason}",
            "die Heuristik {heuristic} ist an {position} gescheitert ({reason})";
        bad_depth(limit)
            "the depth must be from 1 to {limit}",
            "die Tiefe muss zwischen 1 und {limit} liegen";
        endless_search(game, limit)
            "{game} can go on for more than {limit} plies, so a search needs --depth or --time",
            "{game} kann länger als {limit} Halbzüge dauern, deshalb braucht eine Suche eine Tiefe oder eine Zeit";
        endless_pass(game, limit)
            "{game} can go on for more than {limit} plies, so a search without deepening needs --depth",
            "{game} kann länger als {limit} Halbzüge dauern, deshalb braucht eine Suche ohne Vertiefung eine Tiefe";
        no_simulations()
            "the number of simulations must be at least 1",
            "die Zahl der Simulationen muss mindestens 1 sein";
        bad_exploration()
            "the exploration constant must be from 0 to 1000",
            "die Erkundungskonstante muss zwischen 0 und 1000 liegen";
        unknown_heuristic(game, name, choices)
            "{game} has no heuristic {'name'}: choose {choices}",
            "{game} hat keine Heuristik {'name'}: wähle {choices}";
        heuristic_without_weights(heuristic, name)
            "the heuristic {heuristic} has no weight {'name'}: it has none",
            "die Heuristik {heuristic} hat kein Gewicht {'name'} und auch sonst keines";
        unknown_cell_weight(name, first, last)
            "the heuristic cells has no weight {'name'}: choose a cell from {first} to {last}",
            "die Heuristik cells hat kein Gewicht {'name'}: wähle ein Feld von {first} bis {last}";
        unknown_weight(heuristic, name, choices)
            "the heuristic {heuristic} has no weight {'name'}: choose {choices}",
            "die Heuristik {heuristic} hat kein Gewicht {'name'}: wähle {choices}";
        bad_weight(name, least, most, value)
            "the weight {name} must be from {least} to {most}, not {value}",
            "das Gewicht {name} muss zwischen {least} und {most} liegen, nicht bei {value}";
        heuristic_for_other_game(found, wanted)
            "the heuristic is for {found}, not {wanted}",
            "die Heuristik gehört zu {found}, nicht zu {wanted}";
    }
    Stopped {
        stopped()
            "it was stopped before it had an answer",
            "die Arbeit wurde beendet, bevor es eine Antwort gab";
        count_stopped()
            "stopped before the count was complete",
            "beendet, bevor alles gezählt war";
    }
}
