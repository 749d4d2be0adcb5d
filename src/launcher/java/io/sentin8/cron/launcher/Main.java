package io.sentin8.cron.launcher;

import io.sentin8.cron.problem.InvalidValue;
import io.sentin8.cron.settings.SettingSource;
import io.sentin8.cron.settings.StartupRefusal;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The commands. A refusal is one line on standard error and exit status 1; wrong usage is status 2. */
@Command(
        name = "sentin8-cron",
        description = "The one clock of a service fleet. Settings are environment variables; see docs/operations.md.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = Main.Version.class,
        subcommands = {LocalCommand.class, TokenCommand.class, InitDbCommand.class, ServeCommand.class})
public final class Main {
    static final SettingSource ENVIRONMENT = new SettingSource(System::getenv);

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"sentin8-cron " + Main.class.getPackage().getImplementationVersion()};
        }
    }

    private Main() {}

    public static void main(String[] arguments) {
        java.util.logging.Logger.getLogger("").setLevel(java.util.logging.Level.SEVERE);
        System.exit(new CommandLine(new Main())
                .setExpandAtFiles(false)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    boolean explained = failure instanceof StartupRefusal || failure instanceof InvalidValue;
                    command.getErr().println("sentin8-cron: " + (explained ? failure.getMessage() : failure));
                    return 1;
                })
                .execute(arguments));
    }
}
