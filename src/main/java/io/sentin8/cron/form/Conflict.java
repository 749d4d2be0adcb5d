package io.sentin8.cron.form;

import io.sentin8.cron.json.Change;

/** A field that someone else has changed while the user was editing, and what a save would now do to that change. */
public record Conflict(Change change, Fate fate) {
    /** What becomes of their change. */
    public enum Fate {
        KEPT("Their change. It is in the form now, and stays."),
        /** The change that is shown leads from their value to the user's. */
        REPLACED("You both changed this, or what depends on it. Saving replaces theirs with yours."),
        DROPPED("Their change. Saving drops it, since it does not go with what you chose.");

        private final String advice;

        Fate(String advice) {
            this.advice = advice;
        }

        public String advice() {
            return advice;
        }
    }
}
