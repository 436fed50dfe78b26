/** Starts Swagger UI, which the API page has loaded. */
/** @type {any} */ (window).SwaggerUIBundle({ url: "openapi.json", dom_id: "#docs", validatorUrl: null });
