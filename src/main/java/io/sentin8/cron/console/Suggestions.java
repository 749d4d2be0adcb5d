package io.sentin8.cron.console;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.catalogue.Catalogue;
import io.sentin8.cron.insight.Environments;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.Formats;
import io.sentin8.cron.json.ValueKind;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.queue.Queues;
import io.sentin8.cron.target.QueueName;
import io.sentin8.cron.target.Targets;
import io.sentin8.cron.tenant.Access;
import jakarta.enterprise.context.RequestScoped;
import jakarta.faces.component.UIComponent;
import jakarta.faces.context.FacesContext;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What an input offers for the text that is typed into it. */
@Named
@RequestScoped
public class Suggestions {
    /** One more than are shown, so that the list can say that it is cut. */
    private static final int MOST = 21;

    private static final List<String> ZONES = ZoneId.getAvailableZoneIds().stream()
            .filter(zone -> zone.matches("UTC|(A\\w+|Europe|Indian|Pacific)/.+"))
            .sorted()
            .toList();

    @Inject
    PageRequest pageRequest;

    @Inject
    Catalogue catalogue;

    @Inject
    Targets targets;

    @Inject
    Queues queues;

    @Inject
    Environments environments;

    public int getShown() {
        return MOST - 1;
    }

    public List<String> ofEnvironment(String part) {
        return orNone(() -> environments.of(pageRequest.caller(), part, MOST));
    }

    /** For the input in hand, whose attribute {@code kind} says what it holds. */
    public List<String> of(String part) {
        ValueKind kind = (ValueKind) UIComponent.getCurrentComponent(FacesContext.getCurrentInstance())
                .getAttributes()
                .get("kind");
        String wanted = Formats.folded(part);
        return orNone(() -> candidates(requireNonNull(kind), wanted)
                .filter(name -> Formats.folded(name).contains(wanted))
                .limit(MOST)
                .toList());
    }

    private Stream<String> candidates(ValueKind kind, String part) {
        Access access = pageRequest.access();
        return switch (kind) {
            case ZONE -> ZONES.stream();
            case URL -> targets.names(access).keySet().stream().map(prefix -> prefix.replaceFirst("/$", ""));
            case TARGET -> targets.names(access).values().stream().sorted();
            case QUEUE -> queues.names(access).stream().map(QueueName::name);
            case TARGET_OR_QUEUE ->
                Stream.concat(
                        candidates(ValueKind.TARGET, part),
                        queues.names(access).stream().map(QueueName::target));
            case SCHEDULE ->
                catalogue
                        .list(access, Fields.ofForm(Map.of("search", part, "limit", String.valueOf(MOST))))
                        .items()
                        .stream()
                        .map(schedule -> schedule.definition().name());
            default -> Stream.empty();
        };
    }

    /** One can still type the whole name. */
    private static List<String> orNone(Supplier<List<String>> found) {
        try {
            return found.get();
        } catch (Problem refused) {
            return List.of();
        }
    }
}
