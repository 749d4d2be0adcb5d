package io.sentin8.cron.cli;

/** Why a command did not end with status 0. Scripts depend on the numbers. */
public enum Exit {
    REFUSED(1),
    USAGE(2),
    NOT_FOUND(3),
    NOT_AUTHORISED(4),
    UNREACHABLE(5),
    DIFFERENT(6),
    INCOMPLETE(7);

    private final int status;

    Exit(int status) {
        this.status = status;
    }

    public int status() {
        return status;
    }

    static Exit ofHttp(int status) {
        return switch (status) {
            case 401, 403 -> NOT_AUTHORISED;
            case 404 -> NOT_FOUND;
            case 502, 503, 504 -> UNREACHABLE;
            default -> REFUSED;
        };
    }
}
