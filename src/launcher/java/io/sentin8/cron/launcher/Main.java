package io.sentin8.cron.launcher;

import io.sentin8.cron.cli.ApplyCommand;
import io.sentin8.cron.cli.DlqCommand;
import io.sentin8.cron.cli.Exit;
import io.sentin8.cron.cli.ExplainCommand;
import io.sentin8.cron.cli.ImportCommand;
import io.sentin8.cron.cli.JobsCommand;
import io.sentin8.cron.cli.PreviewCommand;
import io.sentin8.cron.cli.SchedulesCommand;
import io.sentin8.cron.cli.Stop;
import io.sentin8.cron.cli.Terminal;
import io.sentin8.cron.problem.InvalidValue;
import io.sentin8.cron.settings.SettingSource;
import io.sentin8.cron.settings.StartupRefusal;
import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The commands. A refusal is one line on standard error and exit status 1; {@link Exit} lists the others. */
@Command(
        name = "sentin8-cron",
        description = "The one clock of a service fleet. Settings are environment variables; see docs/operations.md.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = Main.Version.class)
public final class Main {
    static final SettingSource ENVIRONMENT = new SettingSource(System::getenv);

    private static final List<Class<?>> COMMANDS = List.of(
            LocalCommand.class,
            TokenCommand.class,
            KeygenCommand.class,
            InitDbCommand.class,
            ServeCommand.class,
            SchedulesCommand.class,
            JobsCommand.class,
            DlqCommand.class,
            ApplyCommand.class,
            ExplainCommand.class,
            PreviewCommand.class,
            ImportCommand.class);

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"sentin8-cron " + Main.class.getPackage().getImplementationVersion()};
        }
    }

    private Main() {}

    public static void main(String[] arguments) {
        java.util.logging.Logger.getLogger("").setLevel(java.util.logging.Level.SEVERE);
        System.exit(commands(arguments.length == 0 ? "" : arguments[0])
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, command, parsed) -> report(failure))
                .execute(arguments));
    }

    /** Reflecting on every command would take much of a call's time, so only help and completion get them all. */
    private static CommandLine commands(String first) {
        CommandLine root = new CommandLine(new Main());
        List<Class<?>> named = COMMANDS.stream()
                .filter(command -> command.getAnnotation(Command.class).name().equals(first))
                .toList();
        (named.isEmpty() ? COMMANDS : named).forEach(root::addSubcommand);
        if (named.isEmpty()) {
            CommandLine completion = new CommandLine(new AutoComplete.GenerateCompletion());
            completion
                    .getCommandSpec()
                    .name("completion")
                    .usageMessage()
                    .description("Prints the script for bash and zsh: source <(sentin8-cron completion)");
            root.addSubcommand(completion);
        }
        return root;
    }

    private static int report(Exception failure) {
        if (failure instanceof Stop stop) {
            Terminal.warn(stop.lines());
            return stop.exit().status();
        }
        boolean explained = failure instanceof StartupRefusal || failure instanceof InvalidValue;
        Terminal.warn(String.valueOf(explained ? failure.getMessage() : failure)
                .lines()
                .toList());
        return Exit.REFUSED.status();
    }
}
