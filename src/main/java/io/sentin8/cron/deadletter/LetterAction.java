package io.sentin8.cron.deadletter;

/** What can be decided about a dead letter. */
public enum LetterAction {
    REPUBLISH,
    DISCARD
}
