package io.sentin8.cron.console;

import static java.util.Objects.requireNonNullElse;

import jakarta.faces.application.ViewHandler;
import jakarta.faces.application.ViewHandlerWrapper;
import jakarta.faces.context.FacesContext;
import jakarta.servlet.http.HttpServletRequest;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Has each form post back to its page's address, which holds the environment and the filters. Nothing else of the
 * query is kept: a parameter there outranks the form's own, so a link could decide what a button does.
 */
public class KeptQuery extends ViewHandlerWrapper {
    private static final String OF_FORMS = "env|id";
    private static final String OF_LISTS = OF_FORMS
            + "|cursor|sort|range|name|status|schedule_type|label|target|queue|schedule_id|from|to|reason|actor"
            + "|all|overdue|stranded|cron_expression|interval_ms|pause_reason|latest_only|rate_per_second|at";

    public KeptQuery(ViewHandler wrapped) {
        super(wrapped);
    }

    @Override
    public String getActionURL(FacesContext context, String viewId) {
        HttpServletRequest request =
                (HttpServletRequest) context.getExternalContext().getRequest();
        String page = request.getServletPath().substring(1);
        String kept = "(" + (page.matches("edit|target|apply") ? OF_FORMS : OF_LISTS) + ")=.*";
        return Stream.of(requireNonNullElse(request.getQueryString(), "").split("&", -1))
                .filter(pair -> pair.matches(kept))
                .collect(Collectors.joining("&", page + "?", ""));
    }
}
