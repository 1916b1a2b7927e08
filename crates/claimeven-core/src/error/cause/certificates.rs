//! Why a certificate was not written, or not checked.

catalogue! {
    Cause {
        give_more_memory(cause, mebibytes)
            "{cause}: give --memory {mebibytes}MiB, which is taken only as needed. Proofs with --weak are smaller",
            "{cause}: gib --memory {mebibytes}MiB an, belegt wird nur das Nötige. Beweise mit --weak sind kleiner";
        beyond_this_machine(cause)
            "{cause}: that is too much for this machine. Proofs with --weak are smaller",
            "{cause}: das ist zu viel für diesen Rechner. Beweise mit --weak sind kleiner";
    }
    Options {
        no_certificate_for_game(name)
            "there are no certificates for {name}, only for connect4, score4 and kalah",
            "für {name} gibt es keine Zertifikate, nur für connect4, score4 und kalah";
        certificate_check_too_large(percent, allowed, mebibytes)
            "not checked: after {percent}% of the certificate, its positions fill {allowed}: give --memory {mebibytes}MiB",
            "nicht geprüft: nach {percent} % des Zertifikats füllen seine Stellungen {allowed}: gib --memory {mebibytes}MiB an";
    }
    Position {
        no_certificate_before_swap()
            "a certificate cannot hold a swap: prove the position without swap=yes, or one after the second player's choice",
            "ein Zertifikat kann keinen Tausch enthalten: beweise die Stellung ohne swap=yes oder eine nach der Wahl des \
             zweiten Spielers";
        no_certificate_when_over()
            "the game is over, so there is nothing to prove",
            "das Spiel ist vorbei, also gibt es nichts zu beweisen";
    }
    Io {
        output_is_no_certificate(path)
            "{path} is not a certificate that this release reads",
            "{path} ist kein Zertifikat, das diese Ausgabe liest,";
        output_proves_other(path)
            "{path} is the certificate of another position or game",
            "{path} ist das Zertifikat einer anderen Stellung oder eines anderen Spiels";
        output_proves_more(path)
            "{path} proves the score, and the new certificate would prove only the outcome",
            "{path} beweist den Wert statt nur den Ausgang";
    }
    Stopped {
        certificate_stopped()
            "stopped before the proof was complete, so no certificate was written",
            "vor dem Ende des Beweises angehalten, daher wurde kein Zertifikat geschrieben";
        certificate_check_stopped(percent)
            "not checked: stopped after {percent}% of the certificate",
            "nicht geprüft: nach {percent} % des Zertifikats angehalten";
        certificate_too_large(size, memory)
            "the proof does not fit in memory. At a guess that may be ten times off, its certificate takes {size}, and \
             writing it {memory} beside the solver's memory",
            "der Beweis passt nicht in den Speicher. Nach einer Schätzung, die um das Zehnfache irren kann, belegt sein \
             Zertifikat {size} und das Schreiben {memory} neben dem Speicher des Lösers";
    }
    Contradiction {
        certificate_refuted()
            "no move bears out the value, so a book or a journal that it rests on is wrong",
            "kein Zug bestätigt den Wert, also ist ein Buch oder ein Journal falsch, auf dem er beruht";
    }
}
