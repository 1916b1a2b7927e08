//! Errors in moves and boards.

catalogue! {
    Cause {
        at_move(move_number, cause)
            "move {move_number}: {cause}",
            "Zug {move_number}: {cause}";
        with_choices(cause, choices)
            "{cause}; choose {choices}",
            "{cause}; wähle {choices}";
        with_popout_moves(cause)
            "{cause}; a move is a column, a pop such as p1, or draw",
            "{cause}; ein Zug ist eine Spalte, ein Herausziehen wie p1 oder 'draw'";
        with_store_in_brackets(cause)
            "{cause}, or put a store in brackets after its row",
            "{cause}, oder setze einen Speicher in Klammern hinter seine Reihe";
        with_zero_based(cause)
            "{cause}; use --zero-based if yours start at 0",
            "{cause}; die Zählung beginnt hier bei 1";
    }
    Position {
        other_rules(found, wanted)
            "the position is from {found}, not {wanted}",
            "die Stellung gehört zu {found}, nicht zu {wanted}";
        no_moves(text)
            "{'text'} holds neither moves nor a board: write - for the start",
            "{'text'} enthält weder Züge noch ein Brett: schreibe - für den Anfang";
        game_won(winner, moves)
            "the game is over: the {winner} player won on move {moves}",
            "das Spiel ist zu Ende: der {winner:erste/zweite} Spieler hat in Zug {moves} gewonnen";
        game_drawn(moves)
            "the game is over: it ended in a draw on move {moves}",
            "das Spiel ist zu Ende: es endete in Zug {moves} unentschieden";
        game_repeated(moves)
            "the game is over: it ended in a draw on move {moves}, by the third repetition",
            "das Spiel ist zu Ende: es endete in Zug {moves} durch dreifache Wiederholung unentschieden";
        game_over()
            "the game is over, so there is no move to make",
            "das Spiel ist zu Ende, es gibt also keinen Zug mehr";
        column_full(column)
            "column {column} is full",
            "Spalte {column} ist voll";
        no_such_column(column, first, last, last_letter)
            "there is no column {column}: columns are {first} to {last}, or a to {last_letter}",
            "es gibt keine Spalte {column}: die Spalten sind {first} bis {last} oder a bis {last_letter}";
        not_a_column(column, first, last, last_letter)
            "{'column'} is not a column: columns are {first} to {last}, or a to {last_letter}",
            "{'column'} ist keine Spalte: die Spalten sind {first} bis {last} oder a bis {last_letter}";
        mixed_columns(column)
            "{'column'} mixes letters and numbers: write every column the same way",
            "{'column'} mischt Buchstaben und Zahlen: schreibe alle Spalten auf dieselbe Art";
        rounded_moves(text)
            "{'text'} looks like moves that a spreadsheet or a float has rounded: keep them as text, or write letters",
            "{'text'} sieht nach Zügen aus, die eine Tabellenkalkulation gerundet hat: formatiere die Zellen als Text";
        grouped_moves(text)
            "{'text'} is no plain list: its brackets or separators may mark pairs or move numbers. Write the moves \
             alone, with the same separator after each",
            "{'text'} ist keine einfache Liste: Klammern oder Trennzeichen könnten Paare oder Zugnummern bezeichnen. \
             Schreibe nur die Züge, mit demselben Trennzeichen nach jedem";
        move_or_move_number(number)
            "{number} is too large for this board's move number: if it is a move, put the move number before it",
            "{number} ist zu groß für die Zugnummer dieses Bretts: ist es ein Zug, so setze die Zugnummer davor";
        unclear_mover()
            "the board does not show whose turn it is, and what stands beside it does not name the side clearly: \
             write it as in 'o to move' or 'second to move'",
            "das Brett zeigt nicht, wer am Zug ist, und die Angabe daneben ist nicht eindeutig: schreibe etwa 'o am Zug'";
        unclear_row_order()
            "the board has only full columns, so it does not show which row is the top: give the moves or a FEN",
            "das Brett hat nur volle Spalten und zeigt daher nicht, welche Zeile oben ist: gib die Züge oder eine FEN an";
        other_mover(stated, player)
            "the {stated} player is said to be to move, but in this position it is the {player}",
            "laut Angabe ist der {stated:erste/zweite} Spieler am Zug, in dieser Stellung aber der {player:erste/zweite}";
        fields_disagree(one, other)
            "{'one'} and {'other'} do not agree: remove one of them",
            "{'one'} und {'other'} widersprechen sich: entferne eine der Angaben";
        no_position_field()
            "the object has no field 'position', 'moves' or 'board'",
            "das Objekt hat kein Feld 'position', 'moves' oder 'board'";
        unclear_game(game)
            "{'game'} does not name rules as connect4:7x6 does: correct it, or choose the game with --game",
            "{'game'} nennt keine Regeln, wie connect4:7x6 es tut: berichtige die Angabe oder wähle das Spiel selbst";
        no_swap_rule(name)
            "{'name'} needs the swap rule: add swap=yes to the game",
            "{'name'} gibt es nur mit der Tauschregel: ergänze das Spiel um swap=yes";
        swap_out_of_turn()
            "a swap is allowed only as the answer to the first player's first turn",
            "getauscht werden darf nur als Antwort auf den ersten Zug des ersten Spielers";
        unknown_swap()
            "under the swap rule, a board with as many discs of each colour does not show whose turn it is: give the \
             moves or a FEN, or use --began yellow for yellow's turn and leave out swap=yes for red's",
            "mit der Tauschregel zeigt ein Brett mit gleich vielen Steinen beider Farben nicht, wer am Zug ist: gib die \
             Züge oder eine FEN an";
        bad_link_column(column)
            "{'column'} is not a column of a link, which count from 1",
            "{'column'} ist keine Spalte eines Links, denn diese zählen ab 1";
        not_a_cell_or_number(text)
            "{'text'} is neither a cell nor the next move number",
            "{'text'} ist weder ein Feld noch die nächste Zugnummer";
        wrong_row(cell, column, row)
            "{'cell'} has the wrong row: a disc in column {column} lands on row {row}",
            "{'cell'} nennt die falsche Zeile: ein Stein in Spalte {column} landet in Zeile {row}";
        bad_episode()
            "this is not a Kaggle episode: each of its steps must list two agents with their actions",
            "das ist keine Kaggle-Episode: jeder Schritt muss zwei Agenten mit ihren Aktionen nennen";
        not_a_grid()
            "this game is played on a grid",
            "dieses Spiel wird auf einem Gitter gespielt";
        wrong_board_size(columns, rows, game)
            "the board has {columns} columns and {rows} rows, but the game is {game}: choose the size with --game",
            "das Brett hat {columns} Spalten und {rows} Zeilen, aber das Spiel ist {game}: wähle die passende Größe";
        wrong_cell_count(cells, size, wanted)
            "the board has {cells} cells, but {size} has {wanted}: choose the size with --game",
            "das Brett hat {cells} Felder, aber {size} hat {wanted}: wähle die passende Größe";
        uneven_rows(row, cells, wanted)
            "row {row} from the top has {cells} cells, but the first has {wanted}",
            "Zeile {row} von oben hat {cells} Felder, die erste aber {wanted}";
        row_too_long(row)
            "the row {'row'} is longer than any board",
            "die Zeile {'row'} ist länger als jedes Brett";
        not_a_cell(cell)
            "{'cell'} is not a cell: write . x and o, or 0 for empty and 1 and 2 for the players",
            "{'cell'} ist kein Feld: schreibe . x und o, oder 0 für leer und 1 und 2 für die Spieler";
        too_many_colours(colours)
            "the board has {colours} kinds of disc, but there are two players",
            "das Brett hat {colours} Arten von Steinen, es gibt aber nur zwei Spieler";
        floating_disc(column)
            "a disc floats in column {column}: the cell below it is empty",
            "in Spalte {column} schwebt ein Stein: das Feld darunter ist leer";
        floating_bead(peg)
            "a bead floats in peg {peg}: the cell below it is empty",
            "auf Stab {peg} schwebt eine Kugel: das Feld darunter ist leer";
        wrong_piece_count(first, second)
            "the count of pieces is wrong: the first player has {first} and the second {second}, but the first must \
             have as many or one more",
            "die Zahl der Steine stimmt nicht: der erste Spieler hat {first} und der zweite {second}, aber der erste \
             muss gleich viele oder einen mehr haben";
        wrong_turn(player, first, second)
            "it cannot be the {player} player's turn: of the pieces, the first player has {first} and the second \
             {second}",
            "der {player:erste/zweite} Spieler kann nicht am Zug sein: der erste hat {first} Steine und der zweite \
             {second}";
        two_winners()
            "there are two winners: both players have a line",
            "es gibt zwei Sieger: beide Spieler haben eine Reihe";
        played_on(winner)
            "the {winner} player has a line, but the other has moved since",
            "der {winner:erste/zweite} Spieler hat eine Reihe, aber der andere hat danach noch gezogen";
        unreachable_board()
            "found no order of moves that reaches this board",
            "es wurde keine Zugfolge gefunden, die zu diesem Brett führt";
        unsuited_form(game, form)
            "{game} cannot be written in the form {form}",
            "{game} lässt sich nicht in der Form {form} schreiben";
        pop_without_column()
            "'p' needs a column",
            "nach 'p' fehlt die Spalte";
        pop_of_empty_column(column)
            "cannot pop column {column}: it is empty",
            "aus Spalte {column} lässt sich nichts herausziehen: sie ist leer";
        pop_of_opponents_disc(column)
            "cannot pop column {column}: its bottom disc is the opponent's, not the mover's own",
            "aus Spalte {column} lässt sich nichts herausziehen: ihr unterster Stein gehört dem Gegner";
        early_draw_claim()
            "a draw can be claimed only on a full board",
            "ein Unentschieden lässt sich nur auf vollem Brett beanspruchen";
        unknown_mover()
            "a PopOut board does not show whose turn it is: add r or y after it, as in a FEN",
            "ein PopOut-Brett zeigt nicht, wer am Zug ist: hänge r oder y an, wie in einer FEN";
        no_such_peg(peg)
            "there is no peg {'peg'}: pegs are a1 to d4",
            "es gibt keinen Stab {'peg'}: die Stäbe sind a1 bis d4";
        peg_full(peg, choices)
            "peg {peg} is full: choose {choices}",
            "Stab {peg} ist voll: wähle {choices}";
        not_a_bead(bead)
            "{'bead'} is not a bead: write x or o",
            "{'bead'} ist keine Kugel: schreibe x oder o";
        not_a_cube()
            "the board must have 16 pegs, each with room for 4 beads",
            "das Brett muss 16 Stäbe mit Platz für je 4 Kugeln haben";
        unclosed_bracket()
            "the '<' has no '>' to close it",
            "zu '<' fehlt das schließende '>'";
        unknown_move(name, game)
            "{game} has no move {'name'}",
            "{game} kennt keinen Zug {'name'}";
        illegal_move(name, choices)
            "{name} cannot be played here: choose {choices}",
            "{name} ist hier nicht möglich: wähle {choices}";
        bad_custom_board(game, bytes)
            "a board of {game} is written as its {bytes} bytes, as in <1,0,2>",
            "ein Brett von {game} wird als seine {bytes} Bytes geschrieben, etwa <1,0,2>";
        not_a_count(text)
            "{'text'} is not a count",
            "{'text'} ist keine Anzahl";
        no_such_pit(pit, first, last)
            "there is no pit {'pit'}: pits are {first} to {last}",
            "es gibt keine Mulde {'pit'}: die Mulden sind {first} bis {last}";
        not_the_movers_pit(pit, player, first, last)
            "pit {pit} is not the mover's: counted round the board, the {player} player's pits are {first} to {last}",
            "Mulde {pit} gehört nicht dem Spieler am Zug: rund um das Brett gezählt hat der {player:erste/zweite} \
             Spieler die Mulden {first} bis {last}";
        pit_empty(pit, choices)
            "pit {pit} is empty: choose {choices}",
            "Mulde {pit} ist leer: wähle {choices}";
        bad_pit_list(numbers, wanted)
            "its rows and stores need {wanted} numbers, not {numbers}: write <pits,mover's store,other store,mover's \
             pits...,other pits...>",
            "das Brett braucht {wanted} Zahlen, nicht {numbers}: schreibe <Mulden,eigener Speicher,anderer \
             Speicher,eigene Mulden...,andere Mulden...>";
        not_pits()
            "Kalah is played on pits",
            "Kalaha wird mit Mulden gespielt";
        wrong_pit_count(pits, game, wanted)
            "a row has {pits} {pits:pit/pits}, but {game} has {wanted}: choose the size with --game",
            "eine Reihe hat {pits} {pits:Mulde/Mulden}, aber {game} hat {wanted}: wähle die passende Größe";
        too_many_seeds(in_pits, in_all)
            "too many seeds: the limit is {in_pits} in the pits, and {in_all} with the stores",
            "zu viele Steine: die Grenze ist {in_pits} in den Mulden und {in_all} mit den Speichern";
        not_a_take(text, first)
            "{'text'} is not a move: write heap:count, as in {first}:2",
            "{'text'} ist kein Zug: schreibe Haufen:Anzahl, etwa {first}:2";
        no_such_heap(heap, first, last)
            "there is no heap {heap}: heaps are {first} to {last}",
            "es gibt keinen Haufen {heap}: die Haufen sind {first} bis {last}";
        bad_take(count, limit)
            "cannot take {count} matches: a move takes from 1 up to {limit}",
            "{count} Hölzer lassen sich nicht nehmen: ein Zug nimmt 1 bis {limit}";
        heap_empty(heap, choices)
            "heap {heap} is empty: choose heap {choices}",
            "Haufen {heap} ist leer: wähle Haufen {choices}";
        heap_too_small(heap, left)
            "heap {heap} has only {left} {left:match/matches}: take 1 to {left}",
            "Haufen {heap} hat nur {left} {left:Holz/Hölzer}: nimm 1 bis {left}";
        not_heaps()
            "Nim is played with heaps",
            "Nim wird mit Haufen gespielt";
        no_such_move(number, moves)
            "there is no move {number}: the game has {moves}",
            "es gibt keinen Zug {number}: das Spiel hat {moves}";
        move_not_analysed(played)
            "the analysis has no value for the move {played}",
            "die Analyse hat keinen Wert für den Zug {played}";
    }
    Options {
        unknown_form(form, choices)
            "unknown form {'form'}: choose {choices}",
            "unbekannte Form {'form'}: wähle {choices}";
    }
}
