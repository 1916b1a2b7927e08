// German: earlier games, storage, what was deleted, and what the site fetches.

import { some } from "../phrases.js";

/** @import { saving as English } from "../en/saving.js" */

/** @type {typeof English} */
export const saving = {
  earlier: {
    title: "Frühere Partien",
    none: "Jede begonnene Partie bleibt hier, in diesem Browser.",
    exportAll: "Alle Partien exportieren",
    import: "Partien importieren",
    checking: "Die Partien werden geprüft…",
    faults: {
      foreign: "Nichts importiert: Die Datei ist kein Partienexport von claimeven, oder sie ist beschädigt.",
      newer: "Nichts importiert: Die Datei stammt von einem neueren claimeven.",
    },
    moveCount: (count) => some(count, "Zug", "Züge"),
    more: (count) => `Weitere zeigen (${count})`,
    export: (name) => `Exportieren: ${name}`,
    remove: (name) => `Löschen: ${name}`,
    imported: ({ added, known, damaged }) =>
      `${some(added, "Partie", "Partien")} importiert.${known ? ` Schon vorhanden: ${known}.` : ""}${damaged ? ` Beschädigt und ausgelassen: ${damaged}.` : ""}`,
  },
  storage: {
    causes: {
      full: "Der Speicher dieses Browsers ist voll.",
      newer: "Ein neueres claimeven hat hier Daten gespeichert; sie bleiben unberührt. Lade die Seite neu.",
      barred: "Dieser Browser lässt die App seinen Speicher nicht nutzen.",
    },
    things: {
      game: (title, moves) => `die Partie ${title} mit ${some(moves, "Zug", "Zügen")}`,
      scenario: (name) => `die Aufgabe „${name}“`,
      lessons: "die neuen Lektionen des Lernenden",
      puzzles: "dein Fortschritt bei den Rätseln",
      cards: "dein Lernstand bei den Eröffnungen",
      settings: "deine Einstellungen",
      deletion: "eine Löschung",
    },
    blocked:
      "Deine Partien lassen auf sich warten. Schließe claimeven in anderen Tabs oder Fenstern, dann geht es weiter.",
    mayBeDeleted:
      "Dieser Browser hat nicht zugesagt, deine Partien zu behalten. Er kann sie löschen, wenn der Platz knapp wird oder du tagelang nicht hier warst.",
    saveCopy: "Kopie exportieren",
    unread: "Deine Partien und Einstellungen konnten nicht gelesen werden.",
    unsaved: (things) => `Nicht gespeichert und beim Schließen dieses Tabs verloren: ${things}.`,
    damaged: (place) =>
      `Gespeicherte Daten waren nicht lesbar. Sie liegen im Speicher dieses Browsers unter „${place}“.`,
  },
  supply: {
    loading: {
      game: "Die Partie wird geöffnet…",
      engine: "Die Engine wird geladen, etwa 1 MB…",
      book: "Das Eröffnungsbuch wird geladen…",
      weights: "Die Netze werden geladen…",
      offline: "Wird für offline gespeichert…",
    },
    failed: {
      engine: "Die Engine ließ sich nicht laden.",
      book: "Das Eröffnungsbuch ließ sich nicht laden. Die ersten Züge werden deshalb nur geschätzt.",
      weights: "Die Netze ließen sich nicht laden. Der Computer ist deshalb langsamer und schwächer.",
      offline: "Die App ließ sich nicht für offline speichern.",
    },
    stored: "Funktioniert jetzt auch offline",
    update: "Eine neue Version ist bereit.",
    replaced: "Eine neue Version hat diese ersetzt. Lade die Seite neu, um mit ihr weiterzumachen.",
    reload: "Neu laden",
  },
  removed: {
    undo: "Rückgängig",
    moves: "Die Züge sind gelöscht.",
    elsewhere: "Die Partie auf diesem Brett wurde in einem anderen Tab gelöscht.",
    lessons: "Der Lernende hat alles über dieses Spiel vergessen.",
    cards: "Dein Lernstand bei den Eröffnungen dieses Spiels ist vergessen.",
    changes: "Die Standardaufgaben sind wie am Anfang. Deine eigenen bleiben unberührt.",
    game: (name) => `Gelöscht: ${name}.`,
    scenario: (name) => `Die Aufgabe „${name}“ ist gelöscht.`,
  },
};
