package io.sentin8.cron.console;

import io.sentin8.cron.identity.IssuerRefusal;
import io.sentin8.cron.identity.SingleSignOn;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.tenant.Role;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.lang.System.Logger.Level;
import java.util.Optional;

/** The ways into the console. */
@Named
@ApplicationScoped
public class SignInPage {
    @Inject
    Optional<SingleSignOn> singleSignOn;

    public boolean isSingleSignOn() {
        return singleSignOn.isPresent();
    }

    public String back(String next) {
        return Links.safe(next);
    }

    public String linkTo(String next) {
        return Address.of("oidc").with("next", Links.safe(next)).toString();
    }

    Optional<SingleSignOn> provider() {
        return singleSignOn;
    }

    void admit(HttpServletRequest request, HttpServletResponse response, SignedIn user, String next) {
        user.begin(request); // without the role it opens no page, but lets the user sign out at the issuer
        if (user.caller().has(Role.READ)) {
            Links.redirect(request, response, next);
        } else {
            turnAway(request, response, "role", next);
        }
    }

    void turnAway(HttpServletRequest request, HttpServletResponse response, String why, String next) {
        Links.redirect(
                request,
                response,
                Address.of("sign-in").with("next", next).with("why", why).toString());
    }

    /**
     * Renews an expired token if the issuer agrees: once, however many requests find it expired.
     *
     * @throws Problem if the issuer is away. The session then stays, for when it is back
     */
    boolean isOpenTo(HttpServletRequest request) {

        SignedIn seen = SignedIn.of(request).orElse(null);
        if (seen != null && !seen.isCurrent()) {
            renew(request, seen);
        }
        return SignedIn.of(request)
                .filter(user -> user.isCurrent() && user.caller().has(Role.READ))
                .isPresent();
    }

    private void renew(HttpServletRequest request, SignedIn expired) {
        SingleSignOn.Grant grant = expired.grant();
        if (grant == null) {
            return;
        }
        synchronized (grant) {
            try {
                if (SignedIn.of(request).filter(expired::equals).isPresent()) {
                    SingleSignOn.Grant renewed = singleSignOn.orElseThrow().renew(grant);
                    new SignedIn(renewed.holder(), renewed).renew(request);
                }
            } catch (IssuerRefusal ended) {
                System.getLogger(SignInPage.class.getName()).log(Level.DEBUG, "A session was not renewed", ended);
            }
        }
    }
}
