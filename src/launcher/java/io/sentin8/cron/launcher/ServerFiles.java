package io.sentin8.cron.launcher;

import java.nio.file.Path;

/** The server's files in the distribution. They are only read, so any number of nodes may share them. */
final class ServerFiles {
    private static final Path HOME = Path.of(System.getProperty("sentin8.home", "."));

    static final Path PAYARA = HOME.resolve("server/payara-micro.jar");
    static final Path TETHER = HOME.resolve("server/tether.jar");
    static final Path WAR = HOME.resolve("server/sentin8-cron.war");
    static final Path CONFIG = HOME.resolve("server-config/payara-micro");

    private ServerFiles() {}
}
