//! Errors in a file of positions. Those of the kind `Io` refuse the whole file, and the others one entry.

catalogue! {
    Io {
        system(reason)
            "{reason}",
            "das System meldet: {reason}";
        binary_data()
            "this is binary data, or UTF-16 without a byte order mark: save it as UTF-8 text",
            "das sind Binärdaten oder UTF-16 ohne Bytereihenfolge-Marke: speichere die Datei als UTF-8-Text";
        document_too_large(limit)
            "the JSON object is too large: the limit is {limit}, but an array of positions and JSON Lines have none",
            "das JSON-Objekt ist zu groß: die Grenze ist {limit}, für eine Liste von Stellungen und JSON Lines gibt es keine";
        no_such_field(column)
            "there is no column or field {'column'}: give its name, or its number from 1",
            "es gibt keine Spalte und kein Feld {'column'}: nenne den Namen oder die Nummer ab 1";
        ambiguous_column(choices)
            "the positions could be in the column {'choices'}: choose one with --column",
            "die Stellungen könnten in der Spalte {'choices'} stehen: wähle eine mit --column";
        no_position_column()
            "no column or field clearly holds a position: name one with --column",
            "keine Spalte und kein Feld enthält eindeutig eine Stellung: nenne eine mit --column";
    }
    Position {
        line_too_long(limit)
            "the line is too long: the limit is {limit} KiB",
            "die Zeile ist zu lang: die Grenze ist {limit} KiB";
        error_value(text)
            "{'text'} is a spreadsheet's error value",
            "{'text'} ist ein Fehlerwert einer Tabellenkalkulation";
        other_game(found, wanted)
            "the line is for {found}, not {wanted}: use --game {found}",
            "die Zeile gehört zu {found}, nicht zu {wanted}: nutze --game {found}";
        missing_game()
            "the row does not name its game, as earlier rows do: name it there, or with --game",
            "die Zeile nennt anders als frühere kein Spiel: nenne es dort oder mit --game";
        not_a_score(text)
            "{'text'} is not a score: write a whole number, such as -3",
            "{'text'} ist kein Wert: schreibe eine ganze Zahl wie -3";
        missing_score(text)
            "{'text'} does not end in a score: write one after the position, such as -3",
            "{'text'} endet nicht mit einem Wert: schreibe einen hinter die Stellung, etwa -3";
        impossible_score(score, limit)
            "{score} cannot be a score, which is at most {limit} either way: if it is more moves, write them without \
             a gap, or with one after each",
            "{score} kann kein Wert sein, denn der liegt zwischen -{limit} und {limit}: sind es weitere Züge, so \
             schreibe alle ohne Lücke oder mit einer nach jedem Zug";
        move_or_score(text)
            "{'text'} may be a move or a score: use --scored if it is a score, and write the moves without gaps if it \
             is not",
            "{'text'} kann ein Zug oder ein Wert sein: nutze --scored für einen Wert, und schreibe sonst die Züge \
             ohne Lücken";
        too_many_cells(cells, wanted)
            "the row has {cells} cells, but the header has {wanted}: put quotes around a cell that holds the separator",
            "die Zeile hat {cells} Zellen, die Kopfzeile aber {wanted}: setze eine Zelle mit dem Trennzeichen in \
             Anführungszeichen";
        empty_cell(column)
            "column {column} has no position: write - for the start",
            "Spalte {column} enthält keine Stellung: schreibe - für den Anfang";
        quote_across_rows(first_line)
            "a quote on line {first_line} takes in this row and others: remove it, or close it on that line",
            "ein Anführungszeichen in Zeile {first_line} schließt diese und weitere Zeilen ein: entferne es oder \
             schließe es in derselben Zeile";
        bad_json(line, character)
            "this is not whole JSON: it goes wrong on line {line}, at character {character}",
            "das ist kein vollständiges JSON: der Fehler steht in Zeile {line} bei Zeichen {character}";
    }
}
