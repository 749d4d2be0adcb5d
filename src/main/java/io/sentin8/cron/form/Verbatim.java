package io.sentin8.cron.form;

import jakarta.faces.component.UIComponent;
import jakarta.faces.context.FacesContext;
import jakarta.faces.convert.Converter;
import jakarta.faces.convert.FacesConverter;

/** Has a date picker hand over its text, so that {@link Times} reads it and a bad one stays as it was typed. */
@FacesConverter("verbatim")
public class Verbatim implements Converter<String> {
    @Override
    public String getAsObject(FacesContext context, UIComponent component, String text) {
        return text;
    }

    @Override
    public String getAsString(FacesContext context, UIComponent component, String text) {
        return text;
    }
}
