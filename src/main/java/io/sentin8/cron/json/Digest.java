package io.sentin8.cron.json;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** Stands for a value where only sameness matters. */
public final class Digest {
    private static final int BYTES = 16;

    private Digest() {}

    /** Of the value's JSON, in hexadecimal digits. */
    public static String of(Object value) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(Json.bytes(value)), 0, BYTES);
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
