from django.urls import path

from lobby.push import api, pages

urlpatterns = [
    path("service-worker.js", pages.service_worker),
    path("api/push/", api.StateView.as_view()),
    path("api/push/subscribe/", api.SubscribeView.as_view()),
    path("api/push/unsubscribe/", api.UnsubscribeView.as_view()),
]
