package io.sentin8.cron.console;

import jakarta.faces.application.ViewHandler;
import jakarta.faces.application.ViewHandlerWrapper;
import jakarta.faces.context.FacesContext;
import jakarta.servlet.http.HttpServletRequest;

/** Has each form post back to its own page, with the environment and the filters in that page's address. */
public class PostAddress extends ViewHandlerWrapper {
    public PostAddress(ViewHandler wrapped) {
        super(wrapped);
    }

    @Override
    public String getActionURL(FacesContext context, String viewId) {
        return Address.of((HttpServletRequest) context.getExternalContext().getRequest())
                .forPosts()
                .toString();
    }
}
