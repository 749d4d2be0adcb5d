package io.sentin8.cron.console;

import static java.util.Objects.requireNonNullElse;

import io.sentin8.cron.filter.Filter;
import io.sentin8.cron.form.FilterEntry;
import io.sentin8.cron.form.Input;
import io.sentin8.cron.form.Refusal;
import io.sentin8.cron.insight.Environments;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.Caller;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.web.ApiRequest;
import jakarta.enterprise.context.RequestScoped;
import jakarta.faces.context.FacesContext;
import jakarta.faces.context.PartialViewContext;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The request in hand: who asks, in which environment, and with which filters. All but the user are in the address. */
@Named
@RequestScoped
public class PageRequest {
    private static final int PAGE_SIZE = 50;

    @Inject
    HttpServletRequest request;

    @Inject
    Environments environments;

    @Inject
    InstantSource clock;

    @Inject
    FilterEntry filterEntry;

    private @Nullable Address address;
    private @Nullable Object view;
    private @Nullable Refusal refusal;
    private @Nullable Notice notice;

    /** A refusal takes the place of the page's content. */
    public void open(ConsolePage<?> page) {
        FacesContext faces = FacesContext.getCurrentInstance();
        PartialViewContext partial = faces.getPartialViewContext();
        if (partial.isAjaxRequest() && !partial.getRenderIds().contains("content")) {
            return;
        }
        List<Input> filters = page.filters().stream().map(Input::of).toList();
        filterEntry.show(filters, getAddress().parameters());
        try {
            if (getEnv().isEmpty()) {
                redirect(getAddress().with(Address.ENV, firstEnvironment()));
                return;
            }
            notice = partial.isAjaxRequest() ? null : Notice.take(request).orElse(null);
            view = page.load(this);
        } catch (Problem refused) {
            refusal = new Refusal(refused, filters);
            if (!partial.isAjaxRequest()) {
                faces.getExternalContext().setResponseStatus(refused.status());
            }
        }
    }

    private String firstEnvironment() {
        return environments.of(caller(), "", 1).stream()
                .findFirst()
                .orElseThrow(() -> Problem.of(
                        200,
                        caller().isPlatform()
                                ? "No environment has schedules yet. Type a name into the environment box to begin one."
                                : "Your token has no grant for any environment."));
    }

    Caller caller() {
        return SignInPage.callerOf(request);
    }

    Access access() {
        return new Access(caller(), Fields.parse(Address.ENV, getEnv(), Environment::new));
    }

    UUID id() {
        return ApiRequest.id(getAddress().get("id"));
    }

    /** A field of the posted form. */
    String posted(String name) {
        return requireNonNullElse(request.getParameter(name), "").strip();
    }

    /** Those of the filters that the address has. */
    Map<String, String> given(List<Filter> filters) {
        Map<String, String> given = new HashMap<>(getAddress().parameters());
        given.keySet().retainAll(filters.stream().map(Filter::name).toList());
        return given;
    }

    /** The query for the page of a list that the address names. */
    Fields page(List<Filter> filters) {
        return page(given(filters), PAGE_SIZE);
    }

    Fields page(Map<String, String> filters, int size) {
        return Fields.ofForm(new Address("", filters)
                .with("limit", size)
                .with(Address.CURSOR, getAddress().get(Address.CURSOR))
                .parameters());
    }

    /** Ends a post with a redirect, so that reloading repeats nothing. */
    void finish(Notice outcome, Address next) {
        outcome.leave(request);
        redirect(next);
    }

    void redirect(Address next) {
        FacesContext faces = FacesContext.getCurrentInstance();
        Links.redirect(request, (HttpServletResponse) faces.getExternalContext().getResponse(), next.toString());
        faces.responseComplete();
    }

    /** A page of this environment. */
    public Address to(String page) {
        return Address.of(page).with(Address.ENV, getEnv());
    }

    public Address link(String page, String name, Object value) {
        return to(page).with(name, value);
    }

    public Address getAddress() {
        if (address == null) {
            address = Address.of(request);
        }
        return address;
    }

    public String getEnv() {
        return getAddress().get(Address.ENV);
    }

    public Instant getNow() {
        return clock.instant();
    }

    public String getUser() {
        return caller().name();
    }

    public boolean isWriter() {
        return has(Role.WRITE);
    }

    public boolean isAdmin() {
        return has(Role.ADMIN);
    }

    public boolean isPlatform() {
        return has(Role.PLATFORM);
    }

    private boolean has(Role role) {
        return Environment.isName(getEnv()) && caller().has(role, new Environment(getEnv()));
    }

    /** What the page loaded. Null if it was refused. */
    public @Nullable Object getView() {
        return view;
    }

    public @Nullable Refusal getRefusal() {
        return refusal;
    }

    public @Nullable Notice getNotice() {
        return notice;
    }
}
