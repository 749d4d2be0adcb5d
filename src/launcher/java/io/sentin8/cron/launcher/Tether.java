package io.sentin8.cron.launcher;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * The main class of the server's process. Its standard input is a pipe from the launcher, which closes however the
 * launcher dies; a node that nobody could stop any more must not go on firing.
 */
public final class Tether {
    static final String BOOTED = "sentin8-cron: the server has booted";

    /** The launcher sends this byte when the database and the WAR are ready. */
    static final int DEPLOY = '\n';

    private static final CompletableFuture<Void> MAY_DEPLOY = new CompletableFuture<>();

    private Tether() {}

    public static void main(String[] arguments) throws Exception {
        Thread watch = new Thread(Tether::haltWithLauncher, "tether");
        watch.setDaemon(true);
        watch.start();
        PrintStream launcher = System.out;
        Class<?> payara = Class.forName("fish.payara.micro.impl.PayaraMicroImpl");
        Consumer<Object> awaitLauncher = commands -> MAY_DEPLOY.join();
        payara.getMethod("setPostBootHandler", Consumer.class)
                .invoke(payara.getMethod("getInstance").invoke(null), awaitLauncher);
        payara.getMethod("main", String[].class).invoke(null, (Object) arguments);
        ServerPort.openIfDeployed();
        launcher.println(BOOTED);
    }

    private static void haltWithLauncher() {
        try {
            if (System.in.read() == DEPLOY) {
                MAY_DEPLOY.complete(null);
            }
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException broken) {
            System.err.println("sentin8-cron: lost the launcher: " + broken);
        }
        Runtime.getRuntime().halt(1);
    }
}
