package io.sentin8.cron.web;

import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.ws.rs.core.Response;
import java.io.IOException;

/** Gives a problem body to refusals that the server makes before the API is reached. A browser that has lost its way gets a page. */
@WebServlet("/error")
public class ErrorPage extends HttpServlet {
    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        int status = request.getAttribute(RequestDispatcher.ERROR_STATUS_CODE) instanceof Integer code ? code : 404;
        if (status == 404 && isBrowsing(request)) {
            response.setStatus(status);
            request.getRequestDispatcher("/not-found.xhtml").forward(request, response);
            return;
        }
        try (Response problem = Replies.problem(ProblemMapper.byStatus(status))) {
            response.setStatus(status);
            problem.getStringHeaders().forEach((name, values) -> response.setHeader(name, values.get(0)));
            response.getOutputStream().write((byte[]) problem.getEntity());
        }
    }

    private static boolean isBrowsing(HttpServletRequest request) {
        return request.getMethod().equals("GET")
                && String.valueOf(request.getHeader("Accept")).contains("text/html")
                && !String.valueOf(request.getAttribute(RequestDispatcher.ERROR_REQUEST_URI))
                        .startsWith(request.getContextPath() + "/v1/");
    }
}
