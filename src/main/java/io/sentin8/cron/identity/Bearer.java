package io.sentin8.cron.identity;

/** What there is to send to an audience. */
public sealed interface Bearer {
    record Token(String value) implements Bearer {
        @Override
        public String toString() {
            return "Token";
        }
    }

    /** The issuer has yet to answer, or is away. Jobs wait for it, and spend no retry. */
    record Awaited() implements Bearer {}

    /** The issuer has said no, or gave what must not be sent. */
    record Refused(String cause) implements Bearer {}

    /** The node has no source of bearers. */
    record Missing() implements Bearer {}
}
