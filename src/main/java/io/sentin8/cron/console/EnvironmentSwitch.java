package io.sentin8.cron.console;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import org.jspecify.annotations.Nullable;

/** Goes to another environment. Its box starts empty, so it can never name one that the page does not show. */
@Named
@RequestScoped
public class EnvironmentSwitch {
    @Inject
    PageRequest pageRequest;

    private @Nullable String name;

    public void go(String page) {
        pageRequest.redirect(
                name == null || name.isBlank()
                        ? pageRequest.getAddress()
                        : Address.of(page).with(Address.ENV, name.strip()));
    }

    public @Nullable String getName() {
        return name;
    }

    public void setName(@Nullable String name) {
        this.name = name;
    }
}
