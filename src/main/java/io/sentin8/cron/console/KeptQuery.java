package io.sentin8.cron.console;

import jakarta.faces.application.ViewHandler;
import jakarta.faces.application.ViewHandlerWrapper;
import jakarta.faces.context.FacesContext;
import jakarta.servlet.http.HttpServletRequest;

/** Has each form post back to its page's whole address, which holds the environment. */
public class KeptQuery extends ViewHandlerWrapper {
    public KeptQuery(ViewHandler wrapped) {
        super(wrapped);
    }

    @Override
    public String getActionURL(FacesContext context, String viewId) {
        return Links.here((HttpServletRequest) context.getExternalContext().getRequest());
    }
}
