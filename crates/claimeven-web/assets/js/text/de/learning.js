// German: Why, Learn and My games.

import { some } from "../phrases.js";

/** @import { learning as English } from "../en/learning.js" */

/** @type {typeof English} */
export const learning = {
  why: {
    title: "Warum",
    looking: "Der Grund wird gesucht…",
    none: "In der Zeit wurde kein Grund gefunden.",
    decides: "Ein entscheidendes Feld",
    step: "Nachspielen",
    tryAnother: "Gehe die Folge durch. Spiele auf dem Brett eine andere Verteidigung, und du bekommst den Grund dafür.",
    wins: (name) => `Warum ${name} gewinnt`,
    loses: (move) => `Warum ${move} verliert`,
    wouldWin: (move) => `Warum ${move} gewonnen hätte`,
    after: (moves) => `Nach ${moves}:`,
  },
  learn: {
    course: "Kurs",
    idea: "Die Idee",
    next: "Weiter",
    again: "Von vorn",
    exercise: (number, count) => `Übung ${number} von ${count}: Spiele sie zu Ende`,
    solved: (solved, count) => `${solved} von ${count}`,
    openings: "Eröffnungen zum Merken",
    aboutOpenings:
      "Jede hat gegen jede Antwort einen bewiesenen Zug. Die wahrscheinlichsten kommen zuerst, und wieder, kurz bevor du sie vergisst.",
    opening: (name, moves) => `Die ersten ${moves} Züge von ${name}`,
    secondPlayer:
      "Fällt der erste Stein in die mittlere Spalte, hält kein Zug gegen perfektes Spiel. Hier geht es um die anderen.",
    building: "Eine Folge wird gewählt",
    watch: "Achte auf die Antwort",
    yourMove: "Du bist am Zug",
    notIt: "Das ist nicht der Zug",
    lineDone: "Das war die ganze Folge",
    allKnown: "Du kannst alles",
    theMove: "Der richtige Zug",
    alsoGood: "Das verdirbt nichts, ist aber nicht der Zug dieser Eröffnung.",
    isNew: (move) => `Neu: Spiele ${move}`,
    told: (move) => `Der Zug ist ${move}`,
    nextDue: (date) => `Die nächste Stellung ist am ${date} fällig.`,
    show: "Zug zeigen",
    nextLine: "Nächste Folge",
    coverage: (percent) => `Du deckst ${percent}\u00a0% der wahrscheinlichen Partien ab`,
    known: (known, positions) => `Du kannst ${known} von ${some(positions, "Stellung", "Stellungen")}.`,
    due: (count) => `Jetzt fällig: ${count}.`,
    mayBeDeleted: "Dieser Browser hat nicht zugesagt, deinen Lernstand zu behalten. Exportiere ab und zu eine Kopie.",
    export: "Lernstand exportieren",
    import: "Lernstand importieren",
    forget: "Eröffnungen dieses Spiels vergessen",
    checking: "Der Lernstand wird geprüft…",
    faults: {
      foreign: "Nichts importiert: Die Datei ist kein Lernstand von claimeven, oder sie ist beschädigt.",
      newer: "Nichts importiert: Die Datei stammt von einem neueren claimeven.",
    },
    imported: ({ added, known, damaged }) =>
      `${some(added, "Stellung", "Stellungen")} importiert.${known ? ` Schon vorhanden: ${known}.` : ""}${damaged ? ` Beschädigt und ausgelassen: ${damaged}.` : ""}`,
  },
  report: {
    open: "Bericht über meine Partien",
    noGames: "Es gibt noch keine solchen Partien. Spiele einige gegen den Computer, oder importiere sie.",
    whose: "Wessen Züge",
    sides: {
      mine: "Meine gegen den Computer",
      first: "Die des ersten Spielers, überall",
      second: "Die des zweiten Spielers, überall",
    },
    games: (count) => `${some(count, "Partie", "Partien")}.`,
    results: ({ won, drawn, lost }) => `${won} gewonnen, ${drawn} remis, ${lost} verloren.`,
    judging: (done, total) => `Die Partien werden beurteilt: ${done} von ${total}`,
    percent: (percent) => `${percent}\u00a0%`,
    kept: "Züge, die das Ergebnis hielten",
    overall: (percent, moves) =>
      `Von ${some(moves, "Zug", "Zügen")} in Gewinn- oder Remisstellungen hielten ${percent}\u00a0% das Ergebnis.`,
    nothingToKeep: "Kein Zug fiel in eine bewiesene Gewinn- oder Remisstellung.",
    unproven: (count) => `Mangels Beweis ausgelassen: ${some(count, "Zug", "Züge")}.`,
    phases: { opening: "Eröffnung", middle: "Mittelspiel", end: "Endspiel" },
    trend: "Im Lauf der Zeit",
    tooFew: "Dafür braucht es mindestens sechs Partien.",
    chart: "Der Anteil der Züge, die das Ergebnis hielten, nach den Nummern der Partien.",
    directions: {
      improving: "Du wirst besser: Die spätere Hälfte der Partien ist deutlich besser als die frühere.",
      unclear:
        "Noch keine klare Änderung: Die beiden Hälften der Partien unterscheiden sich nicht mehr als durch Zufall.",
      declining: "Die spätere Hälfte der Partien ist deutlich schlechter als die frühere.",
    },
    themes: "Fehler nach Motiv",
    themeTitles: ["Zugelassen", "Verpasst"],
    noMistakes: "Noch hat kein Fehler ein Motiv.",
    repeated: "Mehr als einmal falsch",
    noHabits: "Keine Stellung ging zweimal schief.",
    habit: (moves, times, reached) => `${times}-mal von ${reached} falsch, mit ${moves}.`,
    practise: "Üben",
    practiseAll: "Die letzten Fehler üben",
  },
};
