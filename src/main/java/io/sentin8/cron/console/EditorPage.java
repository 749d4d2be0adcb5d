package io.sentin8.cron.console;

import io.sentin8.cron.catalogue.Catalogue;
import io.sentin8.cron.definition.ScheduleStatus;
import io.sentin8.cron.form.Editor;
import io.sentin8.cron.form.Entry;
import io.sentin8.cron.form.Refusal;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.lifecycle.Lifecycle;
import io.sentin8.cron.lifecycle.Preview;
import io.sentin8.cron.lifecycle.Registration;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.schedule.Schedule;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.tenant.Saved;
import io.sentin8.cron.tenant.Tenant;
import jakarta.enterprise.context.RequestScoped;
import jakarta.faces.context.FacesContext;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import org.jspecify.annotations.Nullable;

/** Creates a schedule, or changes the one that the address names. */
@Named
@RequestScoped
public class EditorPage implements ConsolePage<Tenant> {
    @Inject
    PageRequest pageRequest;

    @Inject
    Entry entry;

    @Inject
    Editor editor;

    @Inject
    ScheduleForm form;

    @Inject
    Catalogue catalogue;

    @Inject
    Registration registration;

    @Inject
    Lifecycle lifecycle;

    @Inject
    Preview preview;

    private @Nullable Asked<Preview.Fires> coming;

    /** After a post it asks the database nothing, so that an outage does not cost the user's text. */
    @Override
    public Tenant load(PageRequest request) {
        Tenant tenant = request.access().as(Role.WRITE);
        if (FacesContext.getCurrentInstance().isPostback()) {
            return tenant;
        }
        if (isNew()) {
            editor.openNew(ScheduleForm.DEFAULTS);
        } else {
            Schedule stored = undeleted();
            editor.open(ScheduleForm.ALL, ScheduleForm.document(stored), String.valueOf(stored.version()));
        }
        return tenant;
    }

    public void save() {
        try {
            if (isNew()) {
                Saved<Schedule> saved = registration.create(pageRequest.access(), editor.fields(ScheduleForm.ALL));
                finish(saved.value(), saved.created() ? "Saved." : "This very schedule existed already.");
                return;
            }
            Schedule stored = undeleted();
            if (editor.catchUp(ScheduleForm.ALL, ScheduleForm.document(stored), String.valueOf(stored.version()))) {
                finish(
                        lifecycle.replaceFields(
                                pageRequest.access(), stored.id(), editor.changes(ScheduleForm.ALL), stored.etag()),
                        "Saved.");
            }
        } catch (Problem refusal) {
            entry.reject(refusal, ScheduleForm.ALL);
        }
    }

    private void finish(Schedule schedule, String outcome) {
        pageRequest.finish(new Notice(true, outcome), pageRequest.link("schedule", "id", schedule.id()));
    }

    private Schedule undeleted() {
        Schedule stored = catalogue.get(pageRequest.access(), pageRequest.id());
        if (stored.status() == ScheduleStatus.DELETED) {
            throw Problem.conflict(
                    "The schedule " + stored.definition().name() + " has been deleted, so it cannot be changed.");
        }
        return stored;
    }

    public boolean isNew() {
        return pageRequest.getAddress().get("id").isEmpty();
    }

    /** What the timing means as it is typed. While a field that it needs is blank, there is nothing to say. */
    public Asked<Preview.Fires> getComing() {
        if (coming == null) {
            try {
                coming = new Asked<>(preview.of(pageRequest.caller(), editor.fields(form.when())), null);
            } catch (Problem unclear) {
                coming = unclear.errors().stream()
                                .allMatch(error -> error.cause().equals(Fields.REQUIRED))
                        ? Asked.nothing()
                        : new Asked<>(null, new Refusal(unclear, form.when()));
            }
        }
        return coming;
    }
}
