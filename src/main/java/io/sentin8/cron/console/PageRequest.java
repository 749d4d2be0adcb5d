package io.sentin8.cron.console;

import static java.util.Objects.requireNonNullElse;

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
import jakarta.inject.Inject;
import jakarta.inject.Named;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The request in hand: who asks, in which environment, and with which filters. All but the user are in the URL. */
@Named
@RequestScoped
public class PageRequest {
    static final String ENV = "env";

    private static final int PAGE_SIZE = 50;

    @Inject
    HttpServletRequest request;

    @Inject
    Environments directory;

    @Inject
    InstantSource clock;

    private Map<String, Object> data = Map.of();
    private List<String> environments = List.of();
    private @Nullable Problem problem;
    private @Nullable Notice notice;

    /** A refusal takes the place of the page's content. */
    public void open(ConsolePage page) {
        FacesContext faces = FacesContext.getCurrentInstance();
        try {
            if (!faces.getPartialViewContext().isAjaxRequest()) {
                environments = environments();
                if (getEnv().isEmpty() && !environments.isEmpty()) {
                    redirect(with(ENV, environments.get(0)));
                    return;
                }
                notice = Notice.take(request).orElse(null);
            }
            if (getEnv().isEmpty()) {
                throw Problem.of(
                        200,
                        isPlatform()
                                ? "No environment has schedules yet. Type a name into the environment box to begin one."
                                : "Your token's envs claim lists no environment.");
            }
            data = page.load(this);
        } catch (Problem refusal) {
            problem = refusal;
            if (!faces.getPartialViewContext().isAjaxRequest()) {
                faces.getExternalContext().setResponseStatus(refusal.status());
            }
        }
    }

    /** A page that names its environment can do without the others, and a form must outlast an outage. */
    private List<String> environments() {
        try {
            return directory.of(caller());
        } catch (Problem outage) {
            if (getEnv().isEmpty()) {
                throw outage;
            }
            return List.of(getEnv());
        }
    }

    Caller caller() {
        return SignedIn.of(request).orElseThrow(Problem::unauthenticated).caller();
    }

    Access access() {
        return new Access(caller(), Fields.parse(ENV, getEnv(), Environment::new));
    }

    String parameter(String name) {
        return requireNonNullElse(request.getParameter(name), "").strip();
    }

    UUID id() {
        return ApiRequest.id(parameter("id"));
    }

    /** The named parameters that the URL has, and its cursor, as a query for a list. */
    Fields filters(String... names) {
        return filters(Map.of(), names);
    }

    Fields filters(Map<String, Object> fixed, String... names) {
        Map<String, Object> query = new HashMap<>(Map.of("limit", PAGE_SIZE));
        query.putAll(given(Stream.concat(Stream.of(names), Stream.of("cursor")).toList()));
        query.putAll(fixed);
        return Shown.query(query);
    }

    /** Those of the parameters that are not empty. */
    Map<String, Object> given(List<String> names) {
        Map<String, Object> given = new HashMap<>();
        names.stream().filter(name -> !parameter(name).isEmpty()).forEach(name -> given.put(name, parameter(name)));
        return given;
    }

    /** Ends a post with a redirect, so that reloading repeats nothing. */
    void finish(Notice outcome, String link) {
        outcome.leave(request);
        redirect(link);
    }

    private void redirect(String link) {
        FacesContext faces = FacesContext.getCurrentInstance();
        Links.redirect(request, (HttpServletResponse) faces.getExternalContext().getResponse(), link);
        faces.responseComplete();
    }

    public String to(String page) {
        return Links.to(page, Map.of(ENV, getEnv()));
    }

    public String link(String page, String name, String value) {
        return to(page) + also(name, value);
    }

    /** One more parameter for a link. */
    public String also(String name, String value) {
        return Links.to("", Map.of(name, value)).replace('?', '&');
    }

    /** This page from its start, with one parameter changed. */
    public String with(String name, String value) {
        Map<String, String> parameters = new LinkedHashMap<>();
        Stream.of(requireNonNullElse(request.getQueryString(), "").split("&", -1))
                .map(pair -> pair.split("=", 2)[0])
                .filter(key -> !key.equals("cursor"))
                .forEach(key -> parameters.put(key, parameter(key)));
        parameters.put(name, value);
        return Links.to(request.getServletPath().substring(1), parameters);
    }

    /** Another page, with this one's filters. */
    public String across(String page) {
        return with(ENV, getEnv()).replaceFirst("^[^?]*", page);
    }

    public String getEnv() {
        return parameter(ENV);
    }

    public List<String> getEnvironments() {
        return environments;
    }

    public Instant getNow() {
        return clock.instant();
    }

    public String getUser() {
        return caller().name();
    }

    public boolean isWriter() {
        return caller().has(Role.WRITE);
    }

    public boolean isAdmin() {
        return caller().has(Role.ADMIN);
    }

    public boolean isPlatform() {
        return caller().has(Role.PLATFORM);
    }

    public Map<String, Object> getData() {
        return data;
    }

    public String getProblem() {
        return problem == null ? "" : problem.getMessage();
    }

    public int getStatus() {
        return problem == null ? 200 : problem.status();
    }

    public String getNotice() {
        return notice == null ? "" : notice.text();
    }

    public boolean isNoticeGood() {
        return notice != null && notice.good();
    }
}
