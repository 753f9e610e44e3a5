from django.urls import path
from django.views.generic import TemplateView

urlpatterns = [
    path("players/<str:username>/", TemplateView.as_view(template_name="base.html"), name="profile"),
]
